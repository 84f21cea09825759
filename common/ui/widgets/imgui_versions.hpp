#pragma once

// All that differs between Dear ImGui 1.86 and 1.92. The window takes its keys from SDL and blits
// its pictures, so ImGui's key names and texture ids, which changed too, are never used.

struct ImDrawList;
struct ImVec2;
struct SDL_Window;
union SDL_Event;

namespace clsandbox::imgui {

void start(SDL_Window* window, void* gl_context);
void stop();
void handle(const SDL_Event& event);
void begin_frame();
void end_frame();
void outline(ImDrawList& list, const ImVec2& from, const ImVec2& to, unsigned colour,
             float rounding, float thickness);

/// How much larger than their size fonts must be loaded, on a screen of this density.
float raster_density(float density);
/// Call after the atlas was filled anew.
void fonts_changed(float widget_font_size, float density);

}  // namespace clsandbox::imgui
