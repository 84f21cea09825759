// A gcc.exe for Wine, which has none. It hands its words to the cross compiler outside.

#include <stdio.h>
#include <wchar.h>
#include <windows.h>

static char* outside(const wchar_t* word) {
  char* (*unix_name)(const wchar_t*) =
      (void*)GetProcAddress(GetModuleHandleA("kernel32"), "wine_get_unix_file_name");
  const wchar_t* drive = wcsstr(word, L":\\");
  char* text = calloc(8192, 1);
  if (drive == NULL)
    sprintf(text, "%ls", word);
  else
    sprintf(text, "%.*ls%s", (int)(drive - 1 - word), word, unix_name(drive - 1));
  return text;
}

int wmain(int count, wchar_t** words) {
  int (*run)(char**, int) = (void*)GetProcAddress(GetModuleHandleA("ntdll"), "__wine_unix_spawnvp");
  char* command[100] = {"sh", "-c", "x86_64-w64-mingw32-gcc-posix \"$@\" 2>\"$0\"",
                        outside(_wfullpath(NULL, L"gcc.log", 0))};
  for (int i = 1; i < count; ++i)
    command[3 + i] = outside(words[i]);
  const int status = run(command, TRUE);
  FILE* log = fopen("gcc.log", "rb");
  for (int letter = 0; (letter = getc(log)) != EOF;)
    putc(letter, stderr);
  return status;
}
