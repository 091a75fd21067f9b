# One program holds every Qt Test class; CTest runs each NameTest.cpp as a test of its own.
add_library(gatehouse-test-support STATIC)
gatehouse_sources(gatehouse-test-support ${CMAKE_CURRENT_SOURCE_DIR}/support)
gatehouse_precompile(gatehouse-test-support <QtWidgets> <QTest>)
target_link_libraries(gatehouse-test-support PUBLIC gatehouse-ui Qt6::Test Qt6::Network Qt6::Multimedia)
target_compile_definitions(gatehouse-test-support PRIVATE
  GATEHOUSE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" GATEHOUSE_PROGRAM_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

add_executable(gatehouse-tests main.cpp)
gatehouse_sources(gatehouse-tests
  ${CMAKE_CURRENT_SOURCE_DIR}/core ${CMAKE_CURRENT_SOURCE_DIR}/ui ${CMAKE_CURRENT_SOURCE_DIR}/cli
  ${CMAKE_CURRENT_SOURCE_DIR}/faults)

add_library(gatehouse-fuzz-targets STATIC fuzz/targets/Targets.cpp)
target_link_libraries(gatehouse-fuzz-targets PUBLIC gatehouse-core)
target_compile_definitions(gatehouse-fuzz-targets PRIVATE GATEHOUSE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(gatehouse-tests PRIVATE gatehouse-fuzz-targets)

# Links only with the fuzz preset.
add_executable(gatehouse-fuzz EXCLUDE_FROM_ALL fuzz/main.cpp)
target_link_libraries(gatehouse-fuzz PRIVATE gatehouse-fuzz-targets -fsanitize=fuzzer)

if(LINUX)
  add_library(fault-shim MODULE shim/FaultShim.cpp)
  set_target_properties(fault-shim PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  target_compile_options(fault-shim PRIVATE -fno-sanitize=all)
  add_dependencies(gatehouse-tests fault-shim)
endif()

add_executable(gatehouse-bench EXCLUDE_FROM_ALL main.cpp)
gatehouse_sources(gatehouse-bench ${CMAKE_CURRENT_SOURCE_DIR}/bench)

foreach(program gatehouse-tests gatehouse-bench)
  gatehouse_precompile(${program} <QtWidgets> <QTest>)
  set_target_properties(${program} PROPERTIES AUTOMOC ON)
  target_link_libraries(${program} PRIVATE gatehouse-test-support)
  gatehouse_fast_allocator(${program})
  add_dependencies(${program} gatehouse gatehouse-cli)
endforeach()

get_target_property(test_files gatehouse-tests SOURCES)
list(FILTER test_files INCLUDE REGEX "Test\\.cpp$")
foreach(file IN LISTS test_files)
  get_filename_component(name ${file} NAME_WE)
  add_test(NAME ${name} COMMAND gatehouse-tests ${name})
  file(RELATIVE_PATH folder ${CMAKE_CURRENT_SOURCE_DIR} ${file})
  string(REGEX REPLACE "/.*" "" folder ${folder})
  set_tests_properties(${name} PROPERTIES LABELS ${folder}
    ENVIRONMENT LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/known-leaks.txt)
endforeach()
