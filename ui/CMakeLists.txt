add_library(gatehouse-ui STATIC)
gatehouse_sources(gatehouse-ui ${CMAKE_CURRENT_SOURCE_DIR})
gatehouse_resources(gatehouse-ui icons styles)
gatehouse_precompile(gatehouse-ui <QtWidgets>)
set_target_properties(gatehouse-ui PROPERTIES AUTOMOC ON)
target_link_libraries(gatehouse-ui PUBLIC gatehouse-core Qt6::Widgets PRIVATE Qt6::Multimedia Qt6::Svg)

file(GLOB_RECURSE manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*)
qt_add_resources(gatehouse-ui manual PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${manual})
