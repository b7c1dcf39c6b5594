blobscope_module(output PUBLIC blobscope::geometry
    PRIVATE SQLite::SQLite3 PkgConfig::LIBDEFLATE ZLIB::ZLIB)
