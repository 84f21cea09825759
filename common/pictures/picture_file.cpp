#include "clsandbox/pictures.hpp"

#include <SDL_image.h>
#include <fmt/core.h>
#include <png.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "clsandbox/failure.hpp"
#include "clsandbox/text.hpp"
#include "pictures/picture_header.hpp"

namespace clsandbox {
namespace {

using SurfacePointer = std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)>;

/// A file in memory that notices when a decoder asks for more than there is. The GIF, TIFF
/// and TGA decoders carry on without a word, and leave the rest of the picture blank.
struct MemoryFile {
  std::string bytes;
  std::size_t at = 0;
  bool starved = false;

  static MemoryFile& of(SDL_RWops* stream) {
    return *static_cast<MemoryFile*>(stream->hidden.unknown.data1);
  }

  std::size_t read(void* to, std::size_t size, std::size_t wanted) {
    const std::size_t left = bytes.size() - std::min(at, bytes.size());
    const std::size_t count = size == 0 ? 0 : std::min(wanted, left / size);
    starved |= size != 0 && count < wanted;
    if (count != 0)
      std::memcpy(to, &bytes[at], count * size);
    at += count * size;
    return count;
  }

  SDL_RWops stream() {
    SDL_RWops ops{};
    ops.hidden.unknown.data1 = this;
    ops.size = [](SDL_RWops* s) { return static_cast<Sint64>(of(s).bytes.size()); };
    ops.seek = [](SDL_RWops* s, Sint64 offset, int whence) {
      MemoryFile& file = of(s);
      if (whence != RW_SEEK_SET)
        offset += static_cast<Sint64>(whence == RW_SEEK_CUR ? file.at : file.bytes.size());
      file.at = std::max<Sint64>(offset, 0);
      return static_cast<Sint64>(file.at);
    };
    ops.read = [](SDL_RWops* s, void* to, std::size_t size, std::size_t count) {
      return of(s).read(to, size, count);
    };
    ops.write = [](SDL_RWops* s, const void* from, std::size_t size, std::size_t count) {
      MemoryFile& file = of(s);
      file.bytes.replace(file.at, size * count, static_cast<const char*>(from), size * count);
      file.at += size * count;
      return count;
    };
    ops.close = [](SDL_RWops*) { return 0; };
    return ops;
  }
};

struct Decoded {
  PictureHeader header;
  MemoryFile source;
  SurfacePointer surface{nullptr, SDL_FreeSurface};
};

Decoded decode(const fs::path& file) {
  struct Decoder {
    const char* name;
    SDL_Surface* (*load)(SDL_RWops*);
  };
  const std::array<Decoder, 8> by_kind{{{"PNG", IMG_LoadPNG_RW},
                                        {"JPEG", IMG_LoadJPG_RW},
                                        {"BMP", IMG_LoadBMP_RW},
                                        {"GIF", IMG_LoadGIF_RW},
                                        {"WebP", IMG_LoadWEBP_RW},
                                        {"TIFF", IMG_LoadTIF_RW},
                                        {"PNM", IMG_LoadPNM_RW},
                                        {"TGA", IMG_LoadTGA_RW}}};
  Decoded result;
  result.source.bytes = read_file(file, max_picture_file_bytes);
  result.header = inspect_picture(file, result.source.bytes);
  const std::uint64_t width = result.header.width, height = result.header.height;
  if (std::max(width, height) > max_picture_side || width * height > max_picture_pixels)
    refuse_picture(file,
                   fmt::format("it is too large, at {} x {} pixels. The limit is {} million "
                               "pixels, and {} a side. Scale it down first",
                               width, height, max_picture_pixels / 1'000'000, max_picture_side));
  if (width * height == 0)
    refuse_picture(file, fmt::format("its header gives a size of {} x {} pixels", width, height));

  const Decoder& decoder = by_kind.at(static_cast<std::size_t>(result.header.kind));
  SDL_RWops stream = result.source.stream();
  SDL_ClearError();
  result.surface.reset(decoder.load(&stream));
  if (result.source.starved && !result.header.is_whole)
    refuse_cut_short(file);
  if (result.surface)
    return result;
  const std::string said = SDL_GetError();
  if (result.header.kind == PictureKind::bmp && result.header.bit_fields)
    refuse_picture(file, "it is a BMP with unusual bit fields (BI_BITFIELDS). Save it as PNG");
  refuse_picture(file, fmt::format("it is a damaged {0} file, or a kind of {0} that SDL2_image "
                                   "cannot read{1}. Open it in another program and save it as PNG",
                                   decoder.name, said.empty() ? "" : " (" + said + ")"));
}

// SDL2_image 2.6 hands over these two kinds under the name of another format.
bool is_grey_and_alpha(const Decoded& decoded) {
  return decoded.header.kind == PictureKind::png && decoded.surface->format->BytesPerPixel == 2;
}

bool is_cmyk(const Decoded& decoded) {
  return decoded.header.kind == PictureKind::jpeg && decoded.surface->format->BytesPerPixel == 4;
}

/// SDL2_image compares a transparent colour after rounding to 8 bits, and so hits its neighbours
/// too. libpng compares first.
bool read_keyed_png(MemoryFile& source, png_bytep* rows) {
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  if (setjmp(png_jmpbuf(png)) != 0) {
    png_destroy_read_struct(&png, &info, nullptr);
    return false;
  }
  source.at = 0;
  png_set_read_fn(png, &source, [](png_structp reader, png_bytep to, std::size_t size) {
    if (static_cast<MemoryFile*>(png_get_io_ptr(reader))->read(to, 1, size) != size)
      png_error(reader, "truncated");
  });
  png_read_info(png, info);
  png_set_tRNS_to_alpha(png);
  png_set_filler(png, 0xFFFF, PNG_FILLER_AFTER);
  png_set_strip_16(png);
  png_set_interlace_handling(png);
  png_read_image(png, rows);
  png_destroy_read_struct(&png, &info, nullptr);
  return true;
}

std::vector<std::array<std::uint8_t, 4>> palette_of(SDL_Surface& surface) {
  std::vector<std::array<std::uint8_t, 4>> colours;
  const SDL_Palette* palette = surface.format->palette;
  if (palette == nullptr)
    return colours;
  colours.resize(palette->ncolors);
  for (std::size_t i = 0; i < colours.size(); ++i) {
    const SDL_Color& colour = palette->colors[i];
    colours[i] = {colour.r, colour.g, colour.b, colour.a};
  }
  if (Uint32 key = 0; SDL_GetColorKey(&surface, &key) == 0 && key < colours.size())
    colours[key][3] = 0;
  return colours;
}

Picture to_rgba(const fs::path& file, Decoded& decoded) {
  const bool grey = is_grey_and_alpha(decoded), cmyk = is_cmyk(decoded);
  if (!grey && !cmyk)
    decoded.surface.reset(
        SDL_ConvertSurfaceFormat(decoded.surface.get(), SDL_PIXELFORMAT_RGBA32, 0));
  if (!decoded.surface)
    refuse_picture(file, fmt::format("its pixels could not be converted ({})", SDL_GetError()));

  const SDL_Surface& surface = *decoded.surface;
  const std::size_t width = surface.w, height = surface.h;
  Picture picture{surface.w, surface.h, std::vector<std::uint8_t>(4 * width * height)};
  std::vector<png_bytep> rows(height);
  for (std::size_t y = 0; y < height; ++y) {
    const auto* from = static_cast<const std::uint8_t*>(surface.pixels) + y * surface.pitch;
    std::uint8_t* to = rows[y] = &picture.rgba[4 * width * y];
    if (!grey && !cmyk) {
      std::memcpy(to, from, 4 * width);
      continue;
    }
    for (std::size_t x = 0; x < width; ++x, to += 4, from += grey ? 2 : 4) {
      for (int c = 0; c < 3; ++c)
        to[c] = grey ? from[0] : (from[c] * from[3] + 127) / 255;
      to[3] = grey ? from[1] : 255;
    }
  }
  if (decoded.header.deep_colour_key && !read_keyed_png(decoded.source, rows.data()))
    refuse_picture(file, "it is a damaged PNG file");
  return picture;
}

void divide_by_alpha(Picture& picture) {
  for (std::size_t i = 0; i < picture.rgba.size(); i += 4)
    if (const int alpha = picture.rgba[i + 3]; alpha != 0)
      for (std::size_t c = i; c < i + 3; ++c)
        picture.rgba[c] = std::min(255, (picture.rgba[c] * 255 + alpha / 2) / alpha);
}

std::string channels_of(const Decoded& decoded) {
  const SDL_PixelFormat& format = *decoded.surface->format;
  if (is_grey_and_alpha(decoded))
    return "grey A";
  if (is_cmyk(decoded))
    return "C M Y K";
  if (format.palette != nullptr)
    return "index";
  if (format.BytesPerPixel < 3)
    return "packed";
  std::string names;
  for (int i = 0; i < format.BytesPerPixel; ++i) {
    const int place = SDL_BYTEORDER == SDL_LIL_ENDIAN ? i : format.BytesPerPixel - 1 - i;
    const Uint32 byte = 0xFFU << (8 * place);
    names += i == 0 ? "" : " ";
    names += byte == format.Rmask   ? 'R'
             : byte == format.Gmask ? 'G'
             : byte == format.Bmask ? 'B'
             : byte == format.Amask ? 'A'
                                    : 'X';
  }
  return names;
}

}  // namespace

Picture load_picture(const fs::path& file) {
  Decoded decoded = decode(file);
  Picture picture = to_rgba(file, decoded);
  decoded.surface.reset();
  if (decoded.header.premultiplied)
    divide_by_alpha(picture);
  return upright(std::move(picture), decoded.header.orientation);
}

Surface load_surface(const fs::path& file) {
  const Decoded decoded = decode(file);
  SDL_Surface& surface = *decoded.surface;
  const auto* bytes = static_cast<const std::uint8_t*>(surface.pixels);
  return {surface.w,
          surface.h,
          surface.format->BytesPerPixel,
          surface.pitch,
          channels_of(decoded),
          {bytes, bytes + static_cast<std::size_t>(surface.pitch) * surface.h},
          palette_of(surface)};
}

void check_name_for_saving(const fs::path& file) {
  const std::string ending = lower_case(file.extension().string());
  if (ending != ".png" && ending != ".bmp")
    throw BadInput(fmt::format("Cannot save the picture as {}: the name must end in .png or .bmp.",
                               file.string()));
}

void save_picture(const fs::path& file, const Picture& picture) {
  check_name_for_saving(file);
  const SurfacePointer surface(SDL_CreateRGBSurfaceWithFormatFrom(
                                   const_cast<std::uint8_t*>(picture.rgba.data()), picture.width,
                                   picture.height, 32, 4 * picture.width, SDL_PIXELFORMAT_RGBA32),
                               SDL_FreeSurface);
  MemoryFile encoded;
  SDL_RWops stream = encoded.stream();
  const auto encode =
      lower_case(file.extension().string()) == ".bmp" ? SDL_SaveBMP_RW : IMG_SavePNG_RW;
  if (!surface || encode(surface.get(), &stream, 0) != 0)
    throw BadInput(
        fmt::format("Cannot save the picture as {}: {}.", file.string(), SDL_GetError()));
  write_file(file, encoded.bytes);
}

}  // namespace clsandbox
