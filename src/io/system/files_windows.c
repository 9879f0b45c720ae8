#include "io/system/files.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <errno.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

enum {
    PATH_UNITS = sizeof(os_path),
    MOST_BYTES_AT_ONCE = 1 << 24, /* network drives refuse much more */
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE
};

/* Paths that start with the first two may be longer than MAX_PATH. */
static const wchar_t drive_prefix[] = L"\\\\?\\", server_prefix[] = L"\\\\?\\UNC\\",
                     device_prefix[] = L"\\\\.\\";

typedef struct wide_path {
    wchar_t text[PATH_UNITS + 16]; /* with room for a prefix and a wildcard */
} wide_path;

static bool fail_as(int cause)
{
    errno = cause;
    return false;
}

/* Is false, with errno set from the system's latest error. */
static bool fail(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return fail_as(ENOENT);
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return fail_as(EEXIST);
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        return fail_as(EACCES);
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return fail_as(EBUSY);
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return fail_as(ENOSPC);
    case ERROR_DIRECTORY:
        return fail_as(ENOTDIR);
    case ERROR_DIR_NOT_EMPTY:
        return fail_as(ENOTEMPTY);
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
        return fail_as(EINVAL);
    case ERROR_NO_UNICODE_TRANSLATION:
        return fail_as(EILSEQ);
    case ERROR_INSUFFICIENT_BUFFER:
    case ERROR_FILENAME_EXCED_RANGE:
        return fail_as(ENAMETOOLONG);
    default:
        return fail_as(EIO);
    }
}

static bool starts_with(const wchar_t *text, const wchar_t *start)
{
    return wcsncmp(text, start, wcslen(start)) == 0;
}

static void append(wide_path *path, const wchar_t *more)
{
    wmemcpy(path->text + wcslen(path->text), more, wcslen(more) + 1);
}

/* Makes it absolute first, since a prefix turns off the reading of slashes and dots. */
static bool widen(const char *path, wide_path *wide)
{
    wchar_t full[PATH_UNITS];
    if (!*path)
        return fail_as(ENOENT);
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide->text, PATH_UNITS))
        return fail();
    const DWORD length = GetFullPathNameW(wide->text, PATH_UNITS, full, NULL);
    if (length == 0 || length >= PATH_UNITS)
        return length ? fail_as(ENAMETOOLONG) : fail();
    const bool has_prefix = starts_with(full, drive_prefix) || starts_with(full, device_prefix),
               on_server = !has_prefix && starts_with(full, L"\\\\");
    wide->text[0] = L'\0';
    append(wide, has_prefix ? L"" : on_server ? server_prefix : drive_prefix);
    append(wide, on_server ? full + 2 : full);
    return true;
}

static bool narrow(const wchar_t *wide, os_path *path)
{
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, path->text, sizeof path->text, NULL, NULL) ||
           fail();
}

static HANDLE handle_of(os_file file)
{
    return (HANDLE)file;
}

static os_file open_file(const char *path, DWORD access, DWORD sharing, DWORD creation, DWORD flags)
{
    wide_path wide;
    if (!widen(path, &wide))
        return OS_NO_FILE;
    const HANDLE file = CreateFileW(wide.text, access, sharing, NULL, creation, flags, NULL);
    if (file != INVALID_HANDLE_VALUE)
        return (os_file)file;
    fail();
    return OS_NO_FILE;
}

/* Opens a file or a folder only to ask about it. */
static os_file open_entry(const char *path, DWORD flags)
{
    return open_file(path, 0, SHARE_ALL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags);
}

/* A junction counts as a link. A file that waits in the cloud has a tag too, and does not. */
static os_kind kind_of(const char *path, DWORD flags)
{
    wide_path wide;
    if (widen(path, &wide) && starts_with(wide.text, device_prefix))
        return OS_STREAM; /* such as "art/CON", which is best left unopened */
    const os_file file = open_entry(path, flags);
    if (file == OS_NO_FILE)
        return OS_ABSENT;
    FILE_ATTRIBUTE_TAG_INFO tag = {0};
    BY_HANDLE_FILE_INFORMATION facts;
    const bool known = GetFileInformationByHandle(handle_of(file), &facts) || fail();
    if (known && (facts.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT))
        GetFileInformationByHandleEx(handle_of(file), FileAttributeTagInfo, &tag, sizeof tag);
    sinew_os_close(file);
    return !known                                              ? OS_ABSENT
           : IsReparseTagNameSurrogate(tag.ReparseTag)         ? OS_LINK
           : facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? OS_FOLDER
                                                               : OS_FILE;
}

os_kind sinew_os_kind(const char *path)
{
    return kind_of(path, 0);
}

os_kind sinew_os_own_kind(const char *path)
{
    return kind_of(path, FILE_FLAG_OPEN_REPARSE_POINT);
}

bool sinew_os_resolve(const char *path, os_path *real)
{
    const os_file file = open_entry(path, 0);
    if (file == OS_NO_FILE)
        return false;
    wchar_t full[PATH_UNITS], *start = full;
    const DWORD length = GetFinalPathNameByHandleW(handle_of(file), full, PATH_UNITS, 0);
    const bool found = length == 0 ? fail() : length < PATH_UNITS || fail_as(ENAMETOOLONG);
    sinew_os_close(file);
    if (!found)
        return false;
    if (starts_with(full, server_prefix)) {
        start += wcslen(server_prefix) - 2;
        *start = L'\\';
    } else if (starts_with(full, drive_prefix)) {
        start += wcslen(drive_prefix);
    }
    for (wchar_t *c = start; (c = wcschr(c, L'\\')) != NULL;)
        *c = L'/';
    return narrow(start, real);
}

bool sinew_os_list(const char *folder, os_visitor *visit, void *user)
{
    wide_path pattern;
    if (!widen(folder, &pattern))
        return false;
    append(&pattern, pattern.text[wcslen(pattern.text) - 1] == L'\\' ? L"*" : L"\\*");
    WIN32_FIND_DATAW entry;
    const HANDLE listing = FindFirstFileW(pattern.text, &entry);
    if (listing == INVALID_HANDLE_VALUE) /* an empty drive has not even "." */
        return GetLastError() == ERROR_FILE_NOT_FOUND || fail();
    bool ok;
    do {
        os_path name;
        ok = wcscmp(entry.cFileName, L".") == 0 || wcscmp(entry.cFileName, L"..") == 0 ||
             (narrow(entry.cFileName, &name) && visit(user, name.text));
    } while (ok && FindNextFileW(listing, &entry));
    ok = ok && (GetLastError() == ERROR_NO_MORE_FILES || fail());
    FindClose(listing);
    return ok;
}

bool sinew_os_make_folder(const char *path)
{
    wide_path wide;
    return widen(path, &wide) && (CreateDirectoryW(wide.text, NULL) || fail());
}

bool sinew_os_remove_folder(const char *path)
{
    wide_path wide;
    return widen(path, &wide) && (RemoveDirectoryW(wide.text) || fail());
}

/* Here a file that is read-only cannot be removed as it is. */
bool sinew_os_remove(const char *path)
{
    wide_path wide;
    return widen(path, &wide) &&
           (DeleteFileW(wide.text) ||
            (GetLastError() == ERROR_ACCESS_DENIED && sinew_os_own_kind(path) == OS_FILE &&
             SetFileAttributesW(wide.text, FILE_ATTRIBUTE_NORMAL) && DeleteFileW(wide.text)) ||
            fail());
}

bool sinew_os_rename(const char *from, const char *to)
{
    wide_path wide_from, wide_to;
    const DWORD replacing = sinew_os_own_kind(from) == OS_FOLDER ? 0 : MOVEFILE_REPLACE_EXISTING;
    return widen(from, &wide_from) && widen(to, &wide_to) &&
           (MoveFileExW(wide_from.text, wide_to.text, replacing | MOVEFILE_WRITE_THROUGH) ||
            fail());
}

/* Each rename has written through already. */
void sinew_os_sync_folder(const char *path)
{
    (void)path;
}

/* Making a symbolic link takes a privilege, and hard links are of no use to us without them. */
bool sinew_os_make_hard_link(const char *file, const char *path)
{
    (void)file, (void)path;
    return fail_as(ENOSYS);
}

bool sinew_os_make_link(const char *target, const char *path)
{
    (void)target, (void)path;
    return fail_as(ENOSYS);
}

bool sinew_os_links_to(const char *path, const char *target)
{
    (void)path, (void)target;
    return false;
}

os_file sinew_os_open_to_read(const char *path)
{
    return open_file(path, GENERIC_READ, SHARE_ALL, OPEN_EXISTING, FILE_FLAG_SEQUENTIAL_SCAN);
}

os_file sinew_os_open_stream_to_write(const char *path)
{
    return open_file(path, GENERIC_WRITE, SHARE_ALL, OPEN_EXISTING, 0);
}

/* It can be renamed or removed while it is open, but not opened by one who shares nothing. */
os_file sinew_os_create(const char *path)
{
    const os_file file = open_file(path, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE,
                                   CREATE_NEW, FILE_FLAG_OPEN_REPARSE_POINT);
    const int cause = errno;
    if (file == OS_NO_FILE)
        errno = sinew_os_own_kind(path) == OS_ABSENT ? cause : EEXIST;
    return file;
}

void sinew_os_remove_abandoned(const char *path)
{
    const os_file file = open_file(path, GENERIC_WRITE | DELETE, 0, OPEN_EXISTING,
                                   FILE_FLAG_DELETE_ON_CLOSE | FILE_FLAG_OPEN_REPARSE_POINT);
    if (file != OS_NO_FILE)
        sinew_os_close(file);
}

os_file sinew_os_create_nameless(const char *folder)
{
    (void)folder;
    errno = ENOSYS;
    return OS_NO_FILE;
}

bool sinew_os_give_name(os_file file, const char *path)
{
    (void)file, (void)path;
    return fail_as(ENOSYS);
}

/* A new file has the permissions that its folder hands down. */
bool sinew_os_inherit_access(os_file file, const char *path)
{
    (void)file;
    const os_file old = open_file(path, GENERIC_WRITE, SHARE_ALL, OPEN_EXISTING, 0);
    if (old != OS_NO_FILE)
        sinew_os_close(old);
    return old != OS_NO_FILE;
}

uint64_t sinew_os_size(os_file file)
{
    LARGE_INTEGER size;
    return GetFileType(handle_of(file)) == FILE_TYPE_DISK && GetFileSizeEx(handle_of(file), &size)
               ? (uint64_t)size.QuadPart
               : 0;
}

static DWORD at_once(size_t size)
{
    return size < MOST_BYTES_AT_ONCE ? (DWORD)size : MOST_BYTES_AT_ONCE;
}

bool sinew_os_read(os_file file, void *data, size_t size, size_t *moved)
{
    DWORD count = 0;
    const bool ok = ReadFile(handle_of(file), data, at_once(size), &count, NULL) ||
                    GetLastError() == ERROR_BROKEN_PIPE || fail();
    *moved = count;
    return ok;
}

bool sinew_os_write(os_file file, const void *data, size_t size, size_t *moved)
{
    DWORD count = 0;
    const bool ok = WriteFile(handle_of(file), data, at_once(size), &count, NULL) || fail();
    *moved = count;
    return ok;
}

bool sinew_os_sync(os_file file)
{
    return FlushFileBuffers(handle_of(file)) || fail();
}

void sinew_os_close(os_file file)
{
    CloseHandle(handle_of(file));
}
#endif
