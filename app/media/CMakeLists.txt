blobscope_module(media PUBLIC blobscope::settings PRIVATE PkgConfig::FFMPEG TIFF::TIFF)
