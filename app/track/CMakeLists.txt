blobscope_module(track PUBLIC blobscope::settings)
# Roots and comparisons then need no branches, and GCC does not pack a Vec2 through memory. Results are the same.
target_compile_options(blobscope_track PRIVATE -fno-math-errno -fno-trapping-math -fno-tree-slp-vectorize)
