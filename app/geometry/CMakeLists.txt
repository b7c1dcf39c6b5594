blobscope_module(geometry PUBLIC blobscope::settings PRIVATE Boost::boost Eigen3::Eigen)
