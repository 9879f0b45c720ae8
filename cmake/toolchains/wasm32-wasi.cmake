# WebAssembly, with Debian's clang, llvm, lld, wasi-libc and libclang-rt-dev-wasm32. Node 20 runs it.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_CROSSCOMPILING_EMULATOR node --no-warnings ${CMAKE_CURRENT_LIST_DIR}/wasi.mjs)

# clang would look in the build machine's /usr/include too.
set(CMAKE_C_FLAGS_INIT "-nostdlibinc -isystem /usr/include/wasm32-wasi")
option(SINEW_WASM_SIMD "Use SIMD; an engine without it will refuse the module" ON)
if(NOT SINEW_WASM_SIMD)
  string(APPEND CMAKE_C_FLAGS_INIT " -DSINEW_NO_WASM_SIMD")
endif()

# With the stack below the data, overflowing it traps instead of overwriting them.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Qunused-arguments -Wl,--stack-first,-z,stack-size=1048576")
