blobscope_module(network PUBLIC blobscope::output PRIVATE PkgConfig::LIBLO)
