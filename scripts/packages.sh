# The Debian and Ubuntu packages that the scripts need, and how they get installed. Sourced, not run.

# PoCL and Mesa let the program run with no GPU.
build_packages=(
    g++ cmake ninja-build pkg-config
    ocl-icd-opencl-dev opencl-clhpp-headers pocl-opencl-icd
    libglfw3-dev python3-glad libimgui-dev libstb-dev libgl-dev libegl-dev libopengl-dev libx11-dev
    libgl1-mesa-dri libglx-mesa0 libegl-mesa0 fonts-roboto-unhinted
    libavformat-dev libavcodec-dev libavutil-dev libswscale-dev libswresample-dev libtiff-dev
    libcli11-dev libtomlplusplus-dev libspdlog-dev libfmt-dev nlohmann-json3-dev libeigen3-dev
    libsqlite3-dev libdeflate-dev zlib1g-dev liblo-dev libsystemd-dev
)

test_packages=(
    libgtest-dev libgmock-dev librapidcheck-dev libopencv-imgproc-dev
    python3-pytest python3-numpy python3-scipy python3-opencv python3-pandas python3-pil python3-meshio python3-pyqt5
    ffmpeg sqlite3 liblo-tools librsvg2-bin xvfb xauth xdotool time oclgrind
)

benchmark_packages=(libbenchmark-dev libopencv-video-dev libopencv-videoio-dev)

# Installs those of the named packages that are missing.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian or Ubuntu. If the build fails, install your system's counterparts of: $*"
        return
    fi
    local missing=() package
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    echo "Installing: ${missing[*]}"
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}"
}
