// Where a program finds the timer and the software interrupt. This header is read as assembly too.
#pragma once

#define CLINT_MSIP 0x2000000
#define CLINT_MTIMECMP 0x2004000
#define CLINT_MTIME 0x200bff8
