# shellcheck shell=bash
# What the scripts share. They source it from the root of the repository.

# What building and running take, with PoCL and Mesa for a machine that has no GPU.
packages=(
    g++ cmake ninja-build
    libboost-dev libcli11-dev libexpat1-dev libjpeg-dev libpng-dev libtiff-dev nlohmann-json3-dev libaravis-dev
    qt6-base-dev libqt6opengl6-dev qt6-qpa-plugins fonts-dejavu-core
    libxcb1-dev libegl-dev libgl-dev libopengl-dev libegl-mesa0 libgl1-mesa-dri xvfb xauth
    opencl-c-headers ocl-icd-libopencl1 pocl-opencl-icd
)
# shellcheck disable=SC2034 # scripts/test and .ci/run add them.
test_packages=(python3-pytest python3-scipy python3-skimage python3-tifffile python3-pil fpc libxtst6)
# shellcheck disable=SC2034 # scripts/windows-release and .ci/run add them.
windows_packages=(g++-mingw-w64-{x86-64,i686}-posix libz-mingw-w64-dev dpkg-dev wine wine64 lib32stdc++6 python3-numpy)

# Asks for root only if something is missing.
install_missing() {
    local install=(install --yes --no-upgrade --no-install-recommends "${packages[@]}") plan as_root=()
    if plan=$(apt-get --simulate "${install[@]}" 2>&1) && ! grep -q '^Inst ' <<<"$plan"; then
        return
    fi
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get "${install[@]}"
}

has_cuda_backend() {
    [[ -f build/release/lib/kernlight/kernlight_backend_cuda.so ]]
}

# build TARGET [CMAKE OPTION...]: in build/release.
build() {
    cmake --preset release "${@:2}"
    cmake --build --preset release --target "$1"
}

# PoCL parses the 14,000 declarations of OpenCL C for each kernel, which is a quarter of its time. After this, programs
# use the same PoCL from build/pocl, less the declarations of the functions and vector types that no file here names.
use_lean_pocl() {
    local header=/usr/share/pocl/include/opencl-c.h folder=$PWD/build/pocl libraries
    [[ -f $header ]] || return 0
    libraries=lib/$(cc -print-multiarch)
    rm -rf "$folder"
    mkdir -p "$folder"/{"$libraries",share}
    # It looks for its files from where its library lies.
    ln -s "/usr/$libraries"/{libpocl.so.*,pocl} "$folder/$libraries"
    cp -rs /usr/share/pocl "$folder/share"
    rm "$folder/${header#/usr/}"
    grep -rIhoE --exclude-dir={build,.git} '\w+' . | awk '
        FILENAME != header { named[$0]; next }
        /__ovld.*\);$/ {
            name = $0; sub(/ *\(.*/, "", name); sub(/.*[ *]/, "", name)
            if (!(name in named)) next
            for (i = split($0, words, /[^a-z0-9_]+/); i > 0; --i)
                if (words[i] ~ /(char|short|int|long|half|float|double)[0-9]+$/ && !(words[i] in named)) next
        }
        { print }' header="$header" - "$header" >"$folder/${header#/usr/}"
    export LD_LIBRARY_PATH=$folder/$libraries${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
}

mention_cuda_if_left_out() {
    has_cuda_backend || cat <<'TEXT'

The CUDA backend was left out, so kernels run through OpenCL. To get it, install the CUDA Toolkit 12 or 13
(https://developer.nvidia.com/cuda-downloads), set CUDA_PATH if it is not in /usr/local/cuda, and run this again.
TEXT
}
