// What Visual C++'s start-up code gives to a Rust program or DLL, so that tests link without Microsoft's files.

#include <windows.h>

#define IN_SECTION(name) __attribute__((section(name), used))

// The linker sorts sections by name, so each pair encloses what other objects put between them.
typedef void (*Constructor)(void);
IN_SECTION(".CRT$XCA") static const Constructor constructors_start = 0;
IN_SECTION(".CRT$XCZ") static const Constructor constructors_end = 0;
IN_SECTION(".CRT$XLA") static const PIMAGE_TLS_CALLBACK thread_callbacks_start = 0;
IN_SECTION(".CRT$XLZ") static const PIMAGE_TLS_CALLBACK thread_callbacks_end = 0;
IN_SECTION(".tls") static char thread_locals_start = 0;
IN_SECTION(".tls$ZZZ") static char thread_locals_end = 0;

ULONG _tls_index;
const IMAGE_TLS_DIRECTORY _tls_used = {
    .StartAddressOfRawData = (ULONG_PTR)&thread_locals_start,
    .EndAddressOfRawData = (ULONG_PTR)&thread_locals_end,
    .AddressOfIndex = (ULONG_PTR)&_tls_index,
    .AddressOfCallBacks = (ULONG_PTR)(&thread_callbacks_start + 1),
};

// These two need only exist.
int _fltused;
void *type_info_vtable __asm__("\"??_7type_info@@6B@\"");

static void construct(void) {
    for (const Constructor *each = &constructors_start; each < &constructors_end; each++)
        if (*each) (*each)();
}

// Rust's `main`, which asks Windows itself for the arguments. The linker is told that a DLL may lack it.
int main(int count, char **arguments);

void mainCRTStartup(void) {
    construct();
    ExitProcess(main(0, NULL));
}

BOOL DllMainCRTStartup(HINSTANCE module, DWORD reason, void *reserved) {
    if (reason == DLL_PROCESS_ATTACH) construct();
    return TRUE;
}
