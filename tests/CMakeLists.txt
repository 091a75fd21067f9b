# One program holds the core's Qt Test classes, and another the rest. CTest runs each NameTest.cpp as a test of its own.
set(here ${CMAKE_CURRENT_SOURCE_DIR})

add_library(gatehouse-test-support STATIC)
gatehouse_sources(gatehouse-test-support ${here}/support)
target_link_libraries(gatehouse-test-support PUBLIC gatehouse-core Qt6::Test Qt6::Network)
target_compile_definitions(gatehouse-test-support PRIVATE
  GATEHOUSE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" GATEHOUSE_PROGRAM_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

add_executable(gatehouse-core-tests)
gatehouse_sources(gatehouse-core-tests ${here}/core)
gatehouse_precompile(gatehouse-core-tests <QTest>)

add_executable(gatehouse-tests main.cpp)
gatehouse_sources(gatehouse-tests ${here}/driver ${here}/ui ${here}/cli ${here}/faults)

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

add_executable(gatehouse-simulate EXCLUDE_FROM_ALL simulate/main.cpp)
target_link_libraries(gatehouse-simulate PRIVATE gatehouse-test-support)
gatehouse_fast_allocator(gatehouse-simulate)

add_executable(gatehouse-bench EXCLUDE_FROM_ALL main.cpp)
gatehouse_sources(gatehouse-bench ${here}/driver ${here}/bench)

foreach(program gatehouse-tests gatehouse-bench)
  gatehouse_precompile(${program} <QtWidgets> <QTest>)
  target_link_libraries(${program} PRIVATE gatehouse-ui Qt6::Multimedia)
  add_dependencies(${program} gatehouse)
endforeach()

foreach(program gatehouse-core-tests gatehouse-tests gatehouse-bench)
  set_target_properties(${program} PROPERTIES AUTOMOC ON)
  target_link_libraries(${program} PRIVATE gatehouse-test-support)
  gatehouse_fast_allocator(${program})
  add_dependencies(${program} gatehouse-cli)
  get_target_property(test_files ${program} SOURCES)
  list(FILTER test_files INCLUDE REGEX "Test\\.cpp$")
  foreach(file IN LISTS test_files)
    get_filename_component(name ${file} NAME_WE)
    add_test(NAME ${name} COMMAND ${program} ${name})
    file(RELATIVE_PATH folder ${here} ${file})
    string(REGEX REPLACE "/.*" "" folder ${folder})
    set_tests_properties(${name} PROPERTIES LABELS ${folder} ENVIRONMENT LSAN_OPTIONS=suppressions=${here}/known-leaks.txt)
  endforeach()
endforeach()

# The web sheet, in headless Chromium. Debian's Selenium belongs to Debian's Python.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin)
add_test(NAME WebSheetTest COMMAND ${SYSTEM_PYTHON} ${here}/web/web_sheet_test.py)
set_tests_properties(WebSheetTest PROPERTIES LABELS web ENVIRONMENT GATEHOUSE_CLI=$<TARGET_FILE:gatehouse-cli>)

# It kills the browser by Linux's own means.
if(NOT LINUX)
  set_tests_properties(WebSheetTest PROPERTIES DISABLED ON)
endif()
