blobscope_test(media rapidcheck PkgConfig::FFMPEG TIFF::TIFF)
