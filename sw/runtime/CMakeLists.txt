# weft_runtime puts libweft.a and the linker script in WEFT_RUNTIME_DIR.
file(GLOB headers *.h include/weft/*.h)
set(objects)
foreach(source blocks.c collectives.c dma.c entry.S hooks.c interrupt_entry.S interrupts.c memory.S
               no_main.c place.c reject.c streams.c synchronize.c system.c)
  set(scalar -fno-vectorize -fno-slp-vectorize -mno-implicit-float)
  if(source STREQUAL collectives.c)
    set(scalar)
  endif()
  add_custom_command(
    OUTPUT ${source}.o
    COMMAND ${WEFT_CLANG} ${WEFT_DEVICE_FLAGS} -std=gnu23 -Wall -Wextra -Werror ${scalar}
            -I${PROJECT_SOURCE_DIR} -c ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${source}.o
    DEPENDS ${source} ${headers} ../monitor/mailbox.h ../../toolchain/config/clint.h
    COMMENT "Building the runtime's ${source}"
    VERBATIM)
  list(APPEND objects ${source}.o)
endforeach()

configure_file(weft.ld ${WEFT_RUNTIME_DIR}/weft.ld COPYONLY)
weft_add_device_archive(weft_runtime libweft.a ${objects})

weft_add_image(far_vector far_vector.c -std=gnu23 -Wall -Wextra -Werror -Os -fno-vectorize
               -fno-slp-vectorize -mno-implicit-float -fno-jump-tables -I${PROJECT_SOURCE_DIR})
add_library(weft_far_vector INTERFACE far_vector.inc)
target_include_directories(weft_far_vector INTERFACE ${CMAKE_CURRENT_BINARY_DIR})
