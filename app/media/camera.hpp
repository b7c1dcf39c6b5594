#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/units.hpp"

namespace blobscope {

struct CameraMode {
    std::string format;  // FourCC
    Size size;
    std::vector<double> rates;
};

struct CameraInfo {
    std::string address;  // for openSource; the same after a replug where the system offers that
    std::string node;     // such as /dev/video0
    std::string name;
    std::vector<CameraMode> modes;
};

struct CameraControl {
    enum class Type { number, toggle, menu };

    std::string key;  // for SourceSettings::cameraControls
    std::string label;
    Type type = Type::number;
    int min = 0;
    int max = 0;
    int step = 1;
    int initial = 0;
    int value = 0;
    bool active = true;  // false while an automatic control overrides it
    std::map<int, std::string> menu;
};

// Any thread may call these, also while the camera is running.
std::vector<CameraInfo> listCameras();
bool isCamera(const std::string& address);
std::vector<CameraMode> readCameraModes(const std::string& address);
std::vector<CameraControl> readCameraControls(const std::string& address);
void applyCameraControls(const std::string& address, const std::map<std::string, int>& values);

}  // namespace blobscope
