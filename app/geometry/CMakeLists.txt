blobscope_module(geometry PUBLIC blobscope::settings PRIVATE Eigen3::Eigen)
