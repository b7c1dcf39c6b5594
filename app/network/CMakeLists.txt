blobscope_module(network PUBLIC blobscope::output PRIVATE blobscope::geometry PkgConfig::LIBLO PkgConfig::SYSTEMD)
