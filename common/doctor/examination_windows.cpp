#include <algorithm>
#include <array>

#include "doctor/doctor.hpp"
#include "os/windows.hpp"

namespace clsandbox {
namespace {

using Name = std::array<wchar_t, 2048>;

/// Calls `visit` with the open key and 0, 1, 2... for as long as it returns true.
template <typename Visit>
void count_through(const std::wstring& path, Visit visit) {
  HKEY key = nullptr;
  if (RegOpenKeyExW(HKEY_LOCAL_MACHINE, path.c_str(), 0, KEY_READ, &key) != ERROR_SUCCESS)
    return;
  for (DWORD index = 0; visit(key, index);)
    ++index;
  RegCloseKey(key);
}

std::optional<DWORD> number_at(const std::wstring& path, const wchar_t* name) {
  DWORD number = 0, size = sizeof number;
  if (RegGetValueW(HKEY_LOCAL_MACHINE, path.c_str(), name, RRF_RT_REG_DWORD, nullptr, &number,
                   &size) != ERROR_SUCCESS)
    return std::nullopt;
  return number;
}

/// Each value there is named after a library, which counts if the value is the number 0.
void add_vendors(std::vector<RegisteredDriver>& drivers) {
  const std::wstring path = LR"(SOFTWARE\Khronos\OpenCL\Vendors)";
  count_through(path, [&](HKEY key, DWORD index) {
    Name library{};
    DWORD size = library.size();
    if (RegEnumValueW(key, index, library.data(), &size, nullptr, nullptr, nullptr, nullptr) != 0)
      return false;
    if (size != 0)
      drivers.push_back({"HKLM\\" + native::narrow(path), native::narrow(library.data()),
                         number_at(path, library.data()) == 0U});
    return true;
  });
}

/// A graphics driver names its library in its own key, below that of its class of devices.
void add_devices(const std::wstring& device_class, std::vector<RegisteredDriver>& drivers) {
  const std::wstring path = LR"(SYSTEM\CurrentControlSet\Control\Class\)" + device_class;
  count_through(path, [&](HKEY key, DWORD index) {
    Name device{}, library{};
    if (RegEnumKeyW(key, index, device.data(), device.size()) != ERROR_SUCCESS)
      return false;
    if (DWORD size = sizeof library;
        RegGetValueW(key, device.data(), L"OpenCLDriverName", RRF_RT_REG_SZ | RRF_RT_REG_MULTI_SZ,
                     nullptr, library.data(), &size) == ERROR_SUCCESS)
      drivers.push_back({"HKLM\\" + native::narrow(path + L"\\" + device.data()),
                         native::narrow(library.data())});
    return true;
  });
}

}  // namespace

std::optional<WindowsFindings> examine_windows() {
  WindowsFindings found{.remote_desktop = GetSystemMetrics(SM_REMOTESESSION) != 0};
  add_vendors(found.drivers);
  // Display adapters, and their software components.
  add_devices(L"{4d36e968-e325-11ce-bfc1-08002be10318}", found.drivers);
  add_devices(L"{5c4c3332-344d-483c-8739-259e934c9cc8}", found.drivers);
  const std::wstring graphics = LR"(SYSTEM\CurrentControlSet\Control\GraphicsDrivers)";
  found.watchdog_seconds = number_at(graphics, L"TdrLevel") == 0U
                               ? 0
                               : number_at(graphics, L"TdrDelay").value_or(found.watchdog_seconds);
  return found;
}

}  // namespace clsandbox
