add_library(gatehouse-core STATIC)
gatehouse_sources(gatehouse-core ${CMAKE_CURRENT_SOURCE_DIR})
gatehouse_resources(gatehouse-core web examples words)
gatehouse_precompile(gatehouse-core)
target_include_directories(gatehouse-core PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(gatehouse-core SYSTEM PRIVATE ${DEFLATE_INCLUDE_DIR})
set_source_files_properties(io/Version.cpp PROPERTIES
  COMPILE_DEFINITIONS GATEHOUSE_VERSION="${PROJECT_VERSION}" SKIP_PRECOMPILE_HEADERS ON)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_custom_command(OUTPUT Build.cpp DEPENDS ${sources} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DCORE=${CMAKE_CURRENT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION} -DOUTPUT=Build.cpp
    -P ${PROJECT_SOURCE_DIR}/cmake/Build.cmake)
target_sources(gatehouse-core PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/Build.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/Build.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
# Unoptimised, these loops would take minutes on a real corpus, even in a test.
set_source_files_properties(stats/ItemMetrics.cpp stats/Kernels.cpp stats/Luck.cpp stats/SliceSearch.cpp stats/SliceTest.cpp
  stats/vectors/KMeans.cpp
  stats/vectors/Latent.cpp stats/vectors/Layout.cpp stats/vectors/Nearest.cpp PROPERTIES
  COMPILE_OPTIONS -O3 SKIP_PRECOMPILE_HEADERS ON)
target_link_libraries(gatehouse-core
  PUBLIC Qt6::Core fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
  PRIVATE Qt6::Network QuaZip::QuaZip Eigen3::Eigen OpenSSL::Crypto FastFloat::fast_float Boost::headers
    hwy::hwy_contrib hwy::hwy ICU::uc LibArchive::LibArchive ${DEFLATE_LIBRARY})
