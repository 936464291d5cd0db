# Finds the compiler and the libraries for programs that run on the device.

find_program(WEFT_CLANG NAMES clang-22 clang-21 clang-20 clang-19 clang-18 REQUIRED
             DOC "clang for the device, with lld beside it")
execute_process(COMMAND ${WEFT_CLANG} -dumpversion OUTPUT_VARIABLE clang_version)
string(REGEX MATCH "^[0-9]+" WEFT_LLVM_RELEASE "${clang_version}")
find_program(WEFT_AR riscv64-unknown-elf-ar REQUIRED)

find_path(WEFT_PICOLIBC include/picolibc.h PATHS /usr/lib/picolibc/riscv64-unknown-elf REQUIRED
          NO_DEFAULT_PATH DOC "picolibc for riscv64-unknown-elf")
find_program(WEFT_RISCV_GCC riscv64-unknown-elf-gcc REQUIRED DOC "The gcc whose libgcc is linked")
execute_process(COMMAND ${WEFT_RISCV_GCC} -march=rv64imafdc -mabi=lp64d -print-libgcc-file-name
                OUTPUT_VARIABLE WEFT_LIBGCC OUTPUT_STRIP_TRAILING_WHITESPACE
                COMMAND_ERROR_IS_FATAL ANY)

set(WEFT_QEMU ${PROJECT_BINARY_DIR}/qemu/usr/bin/qemu-riscv64 CACHE FILEPATH
    "qemu-riscv64, version 10 or later; `./run qemu` unpacks it here")

# The defaults of `weft cc`. The macros make picolibc declare what the runtime adds to it.
set(WEFT_DEVICE_DEFAULTS
    --target=riscv64-unknown-elf -march=rv64gcv -mabi=lp64d -mcmodel=medany -O2
    -ftls-model=local-exec -nostdlibinc -isystem${WEFT_PICOLIBC}/include
    -D_POSIX_TIMERS -D_POSIX_MONOTONIC_CLOCK)
# This header of picolibc's has fabs, sqrt, fma and more in inline assembly, which keeps any loop
# that calls them from being vectorized. Defining its guard leaves them to the compiler.
list(APPEND WEFT_DEVICE_DEFAULTS -D_MACHINE_MATH_H_)
# Earlier releases leave what does not fill a whole register group, up to 63 doubles on four lanes,
# to a scalar loop. This has them do it under a mask.
if(WEFT_LLVM_RELEASE LESS 22)
  list(APPEND WEFT_DEVICE_DEFAULTS
       -mllvm=-prefer-predicate-over-epilogue=predicate-else-scalar-epilogue)
  message(NOTICE "Using clang ${WEFT_LLVM_RELEASE}: docs/installing.md says what needs clang 22")
endif()

set(WEFT_DEVICE_INCLUDES sw/runtime/include sw/kernels/device/include)
weft_share(${WEFT_DEVICE_INCLUDES})
list(TRANSFORM WEFT_DEVICE_INCLUDES PREPEND -isystem${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE includes)
set(WEFT_DEVICE_FLAGS ${WEFT_DEVICE_DEFAULTS} ${includes})

# weft_add_device_archive(TARGET FILE object...) makes the archive FILE in WEFT_RUNTIME_DIR.
function(weft_add_device_archive target file)
  set(archive ${WEFT_RUNTIME_DIR}/${file})
  add_custom_command(
    OUTPUT ${archive}
    COMMAND ${CMAKE_COMMAND} -E rm -f ${archive}
    COMMAND ${WEFT_AR} rcs ${archive} ${ARGN}
    DEPENDS ${ARGN}
    VERBATIM)
  add_custom_target(${target} DEPENDS ${archive})
endfunction()
