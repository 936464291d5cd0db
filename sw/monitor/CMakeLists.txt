# weft_add_image(NAME SOURCE flag...) makes NAME.inc: code that runs at any address, for the driver
# to embed. It also depends on the caller's `headers`.
function(weft_add_image name source)
  set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  add_custom_command(
    OUTPUT ${name}.inc
    BYPRODUCTS ${name}.bin
    COMMAND ${WEFT_CLANG} ${WEFT_DEVICE_FLAGS} ${ARGN} -I${PROJECT_SOURCE_DIR} -nostdlib
            -fuse-ld=lld -T ${here}/monitor.ld -Wl,--oformat=binary
            ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${name}.bin
    COMMAND ${CMAKE_COMMAND} -DINPUT=${name}.bin -DOUTPUT=${name}.inc -P ${here}/embed.cmake
    DEPENDS ${source} ${headers} ${here}/mailbox.h ${here}/monitor.ld ${here}/embed.cmake
            ${PROJECT_SOURCE_DIR}/toolchain/config/clint.h
    COMMENT "Building ${name}"
    VERBATIM)
endfunction()

weft_add_image(monitor monitor.S)
weft_add_image(monitor_debugger monitor.S -DDEBUGGER)
weft_add_image(monitor_node monitor.S -DNODE)
add_library(weft_monitor INTERFACE monitor.inc monitor_debugger.inc monitor_node.inc)
target_include_directories(weft_monitor INTERFACE ${CMAKE_CURRENT_BINARY_DIR})
