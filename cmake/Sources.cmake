# What every target shares: finding its sources, embedding its resources, and precompiling the heavy headers.

# Each folder is compiled as one unit, since most of a small file's time goes into the libraries' templates.
function(gatehouse_sources target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  # GCC takes the unit's sources for headers, where a type from an anonymous namespace would be a fault.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    target_sources(${target} PRIVATE ${found})
    foreach(file IN LISTS found)
      file(RELATIVE_PATH unit ${PROJECT_SOURCE_DIR} ${file})
      cmake_path(GET unit PARENT_PATH unit)
      string(REPLACE "/" "-" unit ${unit})
      set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${unit})
    endforeach()
  endforeach()
endfunction()

# Embeds resources/FOLDER/... as :/FOLDER/...
function(gatehouse_resources target)
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/${folder}/*)
    qt_add_resources(${target} ${folder} PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${found})
  endforeach()
endfunction()

function(gatehouse_precompile target)
  target_precompile_headers(${target} PRIVATE
    <algorithm> <chrono> <deque> <filesystem> <functional> <map> <mutex> <optional> <ranges> <set> <span> <unordered_map>
    <QString> <fmt/format.h> <nlohmann/json.hpp> ${ARGN})
endfunction()

# Sanitizers bring their own allocator, and on macOS linking does not replace the system's.
function(gatehouse_fast_allocator target)
  if(LINUX AND NOT CMAKE_CXX_FLAGS MATCHES "sanitize")
    find_package(mimalloc REQUIRED)
    target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/app/LargePages.cpp)
    target_link_libraries(${target} PRIVATE mimalloc)
  endif()
endfunction()
