// Modules that are written in Rust, such as pydantic's, import this function from Windows'
// bcryptprimitives.dll. Wine 8 lacks that library, so scripts/portability builds this in its place.
#include <windows.h>

BOOLEAN NTAPI SystemFunction036(PVOID buffer, ULONG length);  // Documented as RtlGenRandom.

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE buffer, SIZE_T length) {
  return SystemFunction036(buffer, (ULONG)length);
}
