# How the scripts build. Sourced, not run.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source "$root/scripts/packages.sh"

# configure FOLDER [CMAKE_OPTION...]
# Compiling each folder of app/ as one file makes a first build about three times faster.
configure() {
    local folder=$1 fresh=()
    shift
    [[ -e $folder/CMakeCache.txt ]] || fresh=(-G Ninja -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0)
    cmake -S "$root" -B "$folder" --log-level=WARNING "${fresh[@]}" "$@"
}

# build FOLDER [TARGET]
# A compiler can take 1.5 GB here, so memory limits the jobs as well as the cores do.
build() {
    local cores fitting
    cores=$(nproc)
    fitting=$(($(getconf _PHYS_PAGES) * $(getconf PAGE_SIZE) / 1500000000))
    cmake --build "$1" --target "${2:-all}" --parallel $((fitting < 1 ? 1 : fitting < cores ? fitting : cores))
}
