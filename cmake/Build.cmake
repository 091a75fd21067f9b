# Writes OUTPUT, which defines programBuild() from VERSION and every source under CORE.
file(GLOB_RECURSE sources ${CORE}/*.cpp ${CORE}/*.h)
foreach(source IN LISTS sources)
  file(SHA256 ${source} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 hash ${hashes})
string(SUBSTRING ${hash} 0 10 hash)
file(WRITE ${OUTPUT} "namespace gatehouse { const char* programBuild() { return \"${VERSION}+${hash}\"; } }\n")
