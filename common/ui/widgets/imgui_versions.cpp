#include "ui/widgets/imgui_versions.hpp"

#include <SDL_events.h>
#include <imgui.h>

#include <cfloat>

#if __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl2.h>
#elif __has_include(<backends/imgui_impl_sdl.h>)
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#else
#include <imgui_impl_opengl3.h>
#include <imgui_impl_sdl2.h>
#endif

namespace clsandbox::imgui {

void start(SDL_Window* window, void* gl_context) {
  IMGUI_CHECKVERSION();
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplSDL2_InitForOpenGL(window, gl_context);
  ImGui_ImplOpenGL3_Init("#version 330 core");
#if IMGUI_VERSION_NUM < 19200
  ImGui_ImplOpenGL3_CreateDeviceObjects();
#endif
}

void stop() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
}

#if IMGUI_VERSION_NUM >= 18700

void handle(const SDL_Event& event) {
  ImGui_ImplSDL2_ProcessEvent(&event);
}

void begin_frame() {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame();
  ImGui::NewFrame();
}

#else

// This back end asks where the mouse is now. After a slow frame that is no longer where it was
// clicked, so the mouse is taken from the events instead.
void handle(const SDL_Event& event) {
  ImGui_ImplSDL2_ProcessEvent(&event);
  ImGuiIO& io = ImGui::GetIO();
  if (event.type == SDL_MOUSEMOTION) {
    io.MousePos = ImVec2(event.motion.x, event.motion.y);
  } else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
    io.MousePos = ImVec2(event.button.x, event.button.y);
    constexpr int buttons[] = {SDL_BUTTON_LEFT, SDL_BUTTON_RIGHT, SDL_BUTTON_MIDDLE};
    for (int i = 0; i < 3; ++i)
      if (event.button.button == buttons[i])
        io.MouseDown[i] = event.type == SDL_MOUSEBUTTONDOWN;
  }
}

void begin_frame() {
  ImGuiIO& io = ImGui::GetIO();
  const ImVec2 place = io.MousePos;
  const bool down[] = {io.MouseDown[0], io.MouseDown[1], io.MouseDown[2]};
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame();
  for (int i = 0; i < 3; ++i)
    io.MouseDown[i] = down[i];
  io.MousePos = SDL_GetMouseFocus() != nullptr || ImGui::IsAnyMouseDown()
                    ? place
                    : ImVec2(-FLT_MAX, -FLT_MAX);
  ImGui::NewFrame();
}

#endif

void end_frame() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void outline(ImDrawList& list, const ImVec2& from, const ImVec2& to, unsigned colour,
             float rounding, float thickness) {
#if IMGUI_VERSION_NUM >= 19280
  list.AddRect(from, to, colour, rounding, thickness);
#else
  list.AddRect(from, to, colour, rounding, 0, thickness);
#endif
}

#if IMGUI_VERSION_NUM >= 19200

// From 1.92 on, glyphs are rasterised and uploaded as they are needed, at the screen's density.
float raster_density(float /*density*/) {
  return 1;
}

void fonts_changed(float widget_font_size, float /*density*/) {
  ImGui::GetStyle().FontSizeBase = widget_font_size;
}

#else

float raster_density(float density) {
  return density;
}

void fonts_changed(float /*widget_font_size*/, float density) {
  ImGui::GetIO().FontGlobalScale = 1 / density;
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
}

#endif

}  // namespace clsandbox::imgui
