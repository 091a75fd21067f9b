cmake_minimum_required(VERSION 3.25)
project(Gatehouse VERSION 0.3.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Ties between blended scores depend on each rounding, so no processor may fuse a multiply with an add.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic $<$<CXX_COMPILER_ID:GNU>:-Wshadow> -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 reports faults inside std::string's operator+ that cannot happen.
  add_compile_options(-Wno-restrict -Wno-stringop-overflow -Wno-array-bounds)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Later versions suspect every look-up that takes a temporary name and returns a reference.
  add_compile_options(-Wno-dangling-reference)
endif()

find_program(MOLD mold)
if(LINUX AND MOLD)
  add_link_options($<$<CONFIG:Debug>:-fuse-ld=mold>)
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Widgets Network Multimedia Svg Test)
find_package(QuaZip-Qt6 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE) # 3.4 or later; asking for a version would reject the next major one
find_package(nlohmann_json 3.11 REQUIRED)
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(LibArchive 3.4 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(FastFloat REQUIRED)
find_package(Boost REQUIRED NO_MODULE)
find_package(hwy 1 REQUIRED)
find_package(Threads REQUIRED)
find_path(DEFLATE_INCLUDE_DIR libdeflate.h REQUIRED)
find_library(DEFLATE_LIBRARY deflate REQUIRED)

include(CTest)
include(cmake/Sources.cmake)
add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
include(cmake/Package.cmake)

get_target_property(core_links gatehouse-core LINK_LIBRARIES)
list(JOIN core_links , core_links)
add_custom_target(gatehouse-layers ALL VERBATIM
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DCORE_LINKS=${core_links} -P ${PROJECT_SOURCE_DIR}/cmake/Layers.cmake)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
