#include "system.h"

#ifdef _WIN32
#include "builder.h"
#include "interrupt.h"

#define WIN32_LEAN_AND_MEAN
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

#include <shellapi.h>

enum { MOST_UNITS = 32768 /* in a path, a variable or a command line */ };

typedef struct wide_text {
    wchar_t text[MOST_UNITS];
} wide_text;

/* Is false, with errno set from the system's latest error. */
static bool fail(void)
{
    const DWORD error = GetLastError();
    errno = error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND ? ENOENT
            : error == ERROR_ACCESS_DENIED                                 ? EACCES
            : error == ERROR_BAD_EXE_FORMAT                                ? ENOEXEC
                                                                           : EIO;
    return false;
}

static bool widen(const char *text, wide_text *wide)
{
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide->text, MOST_UNITS) ||
           fail();
}

static char *narrow(const wchar_t *wide)
{
    const int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = size > 0 ? malloc((size_t)size) : NULL;
    if (text)
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

/* A path that is too long for MAX_PATH works once it is absolute and has the prefix. */
static bool widen_path(const char *path, wide_text *wide)
{
    enum { PREFIX_ROOM = 8 };
    wide_text given;
    wchar_t *full = wide->text + PREFIX_ROOM;
    if (!widen(path, &given))
        return false;
    const DWORD length = GetFullPathNameW(given.text, MOST_UNITS - PREFIX_ROOM, full, NULL);
    if (length == 0 || length >= MOST_UNITS - PREFIX_ROOM)
        return fail();
    const bool has_drive = full[1] == L':',
               on_server = !has_drive && full[2] != L'?' && full[2] != L'.';
    const wchar_t *prefix = has_drive ? L"\\\\?\\" : on_server ? L"\\\\?\\UNC" : L"";
    wmemmove(wide->text + wcslen(prefix), full + on_server, length - on_server + 1);
    wmemcpy(wide->text, prefix, wcslen(prefix));
    return true;
}

/* The console outlives the command, so its code page is put back. */
static UINT usual_code_page;

static void restore_console(void)
{
    fflush(NULL);
    SetConsoleOutputCP(usual_code_page);
}

bool system_start(int *argc, char ***argv)
{
    usual_code_page = GetConsoleOutputCP();
    if (usual_code_page && SetConsoleOutputCP(CP_UTF8))
        atexit(restore_console);

    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), argc);
    *argv = wide ? calloc((size_t)*argc + 1, sizeof **argv) : NULL;
    bool ok = *argv != NULL;
    for (int i = 0; ok && i < *argc; i++)
        ok = ((*argv)[i] = narrow(wide[i])) != NULL;
    LocalFree(wide);
    return ok;
}

bool errors_go_to_terminal(void)
{
    const HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode;
    return GetConsoleMode(errors, &mode) &&
           SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

char *environment_text(const char *name)
{
    wide_text wide, value;
    return widen(name, &wide) && GetEnvironmentVariableW(wide.text, value.text, MOST_UNITS) > 0
               ? narrow(value.text)
               : NULL;
}

/* Follows links, and opens folders too. */
static HANDLE open_entry(const char *path, DWORD access)
{
    wide_text wide;
    if (!widen_path(path, &wide))
        return INVALID_HANDLE_VALUE;
    const HANDLE entry =
        CreateFileW(wide.text, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                    OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (entry == INVALID_HANDLE_VALUE)
        fail();
    return entry;
}

file_facts facts_of(const char *path)
{
    const HANDLE entry = open_entry(path, 0);
    if (entry == INVALID_HANDLE_VALUE)
        return (file_facts){0};
    BY_HANDLE_FILE_INFORMATION about;
    const bool known =
        GetFileType(entry) == FILE_TYPE_DISK && GetFileInformationByHandle(entry, &about);
    CloseHandle(entry);
    if (!known || (about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY))
        return (file_facts){.is_folder = known};
    return (file_facts){true, false, (uint64_t)about.nFileSizeHigh << 32 | about.nFileSizeLow};
}

/* For a folder, the same right is that to add a file. */
bool may_write(const char *path)
{
    const HANDLE entry = open_entry(path, FILE_WRITE_DATA);
    return entry != INVALID_HANDLE_VALUE && CloseHandle(entry);
}

char *absolute_path(const char *path)
{
    const HANDLE entry = open_entry(path, 0);
    if (entry == INVALID_HANDLE_VALUE)
        return NULL;
    wide_text wide;
    const bool found = GetFinalPathNameByHandleW(entry, wide.text, MOST_UNITS, 0) > 0 || fail();
    CloseHandle(entry);
    if (!found)
        return NULL;
    for (wchar_t *c = wide.text; (c = wcschr(c, L'\\')) != NULL;)
        *c = L'/';
    wchar_t *start = wide.text + wcslen(L"//?/");
    if (wcsncmp(start, L"UNC/", 4) == 0) {
        start += wcslen(L"UN");
        *start = L'/';
    }
    return narrow(start);
}

FILE *open_to_read(const char *path)
{
    wide_text wide;
    return widen_path(path, &wide) ? _wfopen(wide.text, L"rb") : NULL;
}

char *make_temporary_folder(void)
{
    wide_text wide;
    char *home = GetTempPathW(MOST_UNITS, wide.text) > 0 || fail() ? narrow(wide.text) : NULL;
    char *folder = NULL;
    for (unsigned number = GetCurrentProcessId(); home; number++) {
        folder = build_text("%ssinew-%u", home, number);
        if (!folder || (widen_path(folder, &wide) && CreateDirectoryW(wide.text, NULL)))
            break;
        const bool is_taken = GetLastError() == ERROR_ALREADY_EXISTS || fail();
        free(folder);
        folder = NULL;
        if (!is_taken)
            break;
    }
    free(home);
    return folder;
}

void remove_path(const char *path)
{
    wide_text wide;
    if (widen_path(path, &wide) && !DeleteFileW(wide.text))
        RemoveDirectoryW(wide.text);
}

/* Backslashes are plain, except before a quote, where each pair stands for one. */
static void add_quoted(builder *line, const char *word)
{
    builder_add(line, "%s\"", line->length ? " " : "");
    for (;; word++) {
        const int slashes = (int)strspn(word, "\\");
        const char next = word[slashes];
        builder_add(line, "%.*s%.*s", slashes, word, next == '"' || !next ? slashes : 0, word);
        if (!next)
            break;
        builder_add(line, "%s%c", next == '"' ? "\\" : "", next);
        word += slashes;
    }
    builder_add(line, "\"");
}

static bool spawn(const char *const *words, PROCESS_INFORMATION *child)
{
    builder line = {0};
    for (; *words; words++)
        add_quoted(&line, *words);
    wide_text wide;
    STARTUPINFOW startup = {.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES};
    const bool ok = line.text && widen(line.text, &wide) &&
                    (CreateProcessW(NULL, wide.text, NULL, NULL, FALSE, CREATE_NO_WINDOW, NULL,
                                    NULL, &startup, child) ||
                     fail());
    free(line.text);
    return ok;
}

bool run_quietly(const char *const *words, bool *succeeded)
{
    enum { MILLISECONDS_BETWEEN_LOOKS = 50 };
    PROCESS_INFORMATION child;
    if (!spawn(words, &child))
        return false;
    while (WaitForSingleObject(child.hProcess, MILLISECONDS_BETWEEN_LOOKS) == WAIT_TIMEOUT)
        if (was_interrupted())
            TerminateProcess(child.hProcess, 1);
    DWORD status;
    *succeeded = GetExitCodeProcess(child.hProcess, &status) && status == 0;
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    return true;
}
#endif
