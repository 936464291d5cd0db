# weft_monitor provides monitor.inc, the image that the driver embeds.
set(sources ${CMAKE_CURRENT_SOURCE_DIR}/monitor.S ${CMAKE_CURRENT_SOURCE_DIR}/misaligned.c)
add_custom_command(
  OUTPUT monitor.inc
  BYPRODUCTS monitor.bin
  COMMAND ${WEFT_CLANG} ${WEFT_DEVICE_FLAGS} -std=c23 -Oz -Wall -Wextra -Werror -ffreestanding
          -fno-jump-tables -fno-vectorize -fno-slp-vectorize -mno-implicit-float -nostdlib
          -fuse-ld=lld -T ${CMAKE_CURRENT_SOURCE_DIR}/monitor.ld -Wl,--oformat=binary ${sources}
          -o monitor.bin
  COMMAND ${CMAKE_COMMAND} -DINPUT=monitor.bin -DOUTPUT=monitor.inc
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS ${sources} mailbox.h monitor.ld embed.cmake
  COMMENT "Building the monitor"
  VERBATIM)
add_library(weft_monitor INTERFACE monitor.inc)
target_include_directories(weft_monitor INTERFACE ${CMAKE_CURRENT_BINARY_DIR})
