// picolibc calls these around the constructors and destructors; weft.ld says why they must exist.
__attribute__((weak)) void _init(void) {}
__attribute__((weak)) void _fini(void) {}
