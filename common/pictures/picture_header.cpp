#include "pictures/picture_header.hpp"

#include <fmt/core.h>
#include <libexif/exif-data.h>

#include <array>
#include <cstdlib>
#include <memory>
#include <sstream>
#include <string_view>

#include "clsandbox/failure.hpp"
#include "clsandbox/text.hpp"

namespace clsandbox {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view exif_mark = "Exif\0\0"sv;

/// A file's bytes, read with bounds.
struct Fields {
  const fs::path& file;
  std::string& bytes;
  bool little_endian = false;

  std::string_view text(std::uint64_t at, std::uint64_t count) const {
    if (at + count > bytes.size())
      refuse_cut_short(file);
    return std::string_view(bytes).substr(at, count);
  }
  std::uint64_t number(std::uint64_t at, std::size_t size) const {
    const std::string_view field = text(at, size);
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < size; ++i)
      value = value << 8U | static_cast<std::uint8_t>(field[little_endian ? size - 1 - i : i]);
    return value;
  }
  void put_one(std::uint64_t at) const {
    bytes[at] = little_endian ? '\1' : '\0';
    bytes[at + 1] = little_endian ? '\0' : '\1';
  }
};

int valid_orientation(std::uint64_t value) {
  return value >= 1 && value <= 8 ? static_cast<int>(value) : 1;
}

int exif_orientation(std::string_view block) {
  std::string marked(block.starts_with(exif_mark) ? ""sv : exif_mark);
  marked += block;
  const std::unique_ptr<ExifData, void (*)(ExifData*)> exif(
      exif_data_new_from_data(reinterpret_cast<const unsigned char*>(marked.data()), marked.size()),
      exif_data_unref);
  // The second directory describes the thumbnail, which may be turned differently.
  const ExifEntry* entry =
      exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (entry == nullptr || entry->size < 2)
    return 1;
  const ExifByteOrder order = exif_data_get_byte_order(exif.get());
  return valid_orientation(entry->format == EXIF_FORMAT_LONG ? exif_get_long(entry->data, order)
                                                             : exif_get_short(entry->data, order));
}

PictureHeader inspect_png(const Fields& in) {
  PictureHeader header{PictureKind::png, in.number(16, 4), in.number(20, 4)};
  const bool deep_colour = in.number(24, 1) == 16 && in.number(25, 1) == 2;
  header.is_whole = true;
  for (std::uint64_t at = 8;; at += 12 + in.number(at, 4)) {
    const std::string_view name = in.text(at + 4, 4);
    if (name == "IEND")
      break;
    if (name == "eXIf")
      header.orientation = exif_orientation(in.text(at + 8, in.number(at, 4)));
    header.deep_colour_key |= deep_colour && name == "tRNS";
  }
  return header;
}

PictureHeader inspect_jpeg(const Fields& in) {
  PictureHeader header{PictureKind::jpeg};
  for (std::uint64_t at = 2;;) {
    const std::uint64_t marker = in.number(at + 1, 1);
    if (in.number(at, 1) != 0xFF || marker == 0xFF) {  // Padding between segments.
      ++at;
      continue;
    }
    if (marker == 0xDA) {  // The pixels begin, and cannot hold the mark of their end.
      if (in.bytes.find("\xFF\xD9", at) == std::string::npos)
        refuse_cut_short(in.file);
      header.is_whole = true;
      return header;
    }
    const std::string_view segment = in.text(at + 2, in.number(at + 2, 2));
    if (marker == 0xE1 && segment.find(exif_mark) == 2)
      header.orientation = exif_orientation(segment.substr(2));
    if ((marker & 0xF0U) == 0xC0 && marker != 0xC4 && marker != 0xC8 && marker != 0xCC) {
      header.height = in.number(at + 5, 2);
      header.width = in.number(at + 7, 2);
    }
    at += 2 + segment.size();
  }
}

PictureHeader inspect_bmp(const Fields& in) {
  if (in.number(14, 4) == 12)  // The header of OS/2.
    return {PictureKind::bmp, in.number(18, 2), in.number(20, 2)};
  const std::int64_t height = static_cast<std::int32_t>(in.number(22, 4));  // Below 0: top down.
  PictureHeader header{PictureKind::bmp, in.number(18, 4),
                       static_cast<std::uint64_t>(std::abs(height))};
  header.bit_fields = in.number(30, 4) == 3;
  return header;
}

/// The size is the first frame's, which is what gets decoded.
PictureHeader inspect_gif(const Fields& in) {
  const std::uint64_t flags = in.number(10, 1);
  std::uint64_t at = 13 + ((flags & 0x80U) != 0 ? 6U << (flags & 7U) : 0);
  while (in.text(at, 1) != ",") {
    if (in.text(at, 1) == "!")
      for (at += 2; in.number(at, 1) != 0;)
        at += 1 + in.number(at, 1);
    ++at;
  }
  return {PictureKind::gif, in.number(at + 5, 2), in.number(at + 7, 2)};
}

PictureHeader inspect_webp(const Fields& in) {
  PictureHeader header{PictureKind::webp};
  const std::uint64_t end = 8 + in.number(4, 4);
  for (std::uint64_t at = 12; at + 8 <= end;) {
    const std::string_view name = in.text(at, 4);
    const std::string_view chunk = in.text(at + 8, in.number(at + 4, 4));
    if (name == "ANIM")
      refuse_picture(in.file, "it is an animated WebP. Save one frame as PNG");
    if (name == "EXIF") {
      header.orientation = exif_orientation(chunk);
    } else if (name == "VP8 ") {
      header.width = in.number(at + 14, 2) & 0x3FFFU;
      header.height = in.number(at + 16, 2) & 0x3FFFU;
    } else if (name == "VP8L") {
      header.width = (in.number(at + 9, 4) & 0x3FFFU) + 1;
      header.height = (in.number(at + 9, 4) >> 14U & 0x3FFFU) + 1;
    }
    at += 8 + chunk.size() + chunk.size() % 2;
  }
  return header;
}

PictureHeader inspect_tiff(const Fields& in) {
  enum Tag { width = 256, height = 257, orientation = 274, extra_samples = 338, number_type = 339 };
  PictureHeader header{PictureKind::tiff};
  const std::uint64_t directory = in.number(4, 4);
  for (std::uint64_t i = 0; i < in.number(directory, 2); ++i) {
    const std::uint64_t entry = directory + 2 + 12 * i;
    const std::uint64_t tag = in.number(entry, 2);
    const std::size_t size = in.number(entry + 2, 2) == 3 ? 2 : 4;
    const bool inside = size * in.number(entry + 4, 4) <= 4;
    const std::uint64_t first = inside ? entry + 8 : in.number(entry + 8, 4);
    const auto value = [&] { return in.number(first, size); };
    if (tag == width) {
      header.width = value();
    } else if (tag == height) {
      header.height = value();
    } else if (tag == orientation && size == 2) {
      // libtiff mirrors where it should turn.
      header.orientation = valid_orientation(value());
      in.put_one(first);
    } else if (tag == extra_samples && size == 2) {
      // libtiff multiplies colours by alpha, unless it believes that this was done already.
      header.premultiplied = value() == 1;
      if (value() == 2)
        in.put_one(first);
    } else if (tag == number_type && (value() == 2 || value() == 3)) {
      refuse_picture(in.file, "it is a TIFF of signed or floating-point numbers. Save it as PNG");
    }
  }
  return header;
}

PictureHeader inspect_pnm(const Fields& in) {
  std::istringstream words(in.bytes.substr(2, 1U << 16U));
  const auto next = [&] {
    for (std::string comment; (words >> std::ws).peek() == '#';)
      std::getline(words, comment);
    std::uint64_t value = 0;
    if (!(words >> value))
      refuse_picture(in.file, "it starts like a PNM file, but no size follows");
    return value;
  };
  const PictureHeader header{PictureKind::pnm, next(), next()};
  if (in.bytes[1] != '1' && in.bytes[1] != '4' && next() > 255)
    refuse_picture(in.file, "it is a 16-bit PPM or PGM file. Save it as PNG");
  if (in.bytes[1] <= '3')
    in.bytes += '\n';  // SDL2_image reads one byte past the last number.
  return header;
}

[[noreturn]] void refuse_unknown(const fs::path& file, std::string_view bytes) {
  struct Mark {
    std::size_t at;
    std::string_view text, name;
  };
  constexpr std::array<Mark, 12> marks{{{4, "ftypavi", "an AVIF picture"},
                                        {4, "ftyphei", "a HEIC photo"},
                                        {4, "ftyp", "a HEIF picture or a video"},
                                        {4, "JXL ", "a JPEG XL picture"},
                                        {0, "\xFF\x0A", "a JPEG XL picture"},
                                        {0, "II+\0"sv, "a BigTIFF picture"},
                                        {0, "MM\0+"sv, "a BigTIFF picture"},
                                        {0, "8BPS", "a Photoshop file"},
                                        {0, "gimp xcf", "a GIMP file"},
                                        {0, "%PDF", "a PDF document"},
                                        {0, "version https://git-lfs", "a Git LFS pointer"},
                                        {0, "<", "an SVG drawing or a web page"}}};
  std::string_view name = bytes.empty() ? "empty" : "not a picture of a known kind";
  for (const Mark& mark : marks)
    if (bytes.size() > mark.at && bytes.substr(mark.at).starts_with(mark.text)) {
      name = mark.name;
      break;
    }
  refuse_picture(file, fmt::format("it is {}. PNG, JPEG, BMP, GIF, WebP, TIFF and PNM files can be "
                                   "read, and TGA files whose name ends in .tga",
                                   name));
}

}  // namespace

void refuse_picture(const fs::path& file, const std::string& reason) {
  throw BadInput(fmt::format("Cannot use the picture {}: {}.", file.string(), reason));
}

void refuse_cut_short(const fs::path& file) {
  refuse_picture(file, "the file is truncated: it ends before the picture does. Copy it again");
}

PictureHeader inspect_picture(const fs::path& file, std::string& bytes) {
  const Fields big{file, bytes, false}, little{file, bytes, true};
  if (bytes.starts_with("\x89PNG"))
    return inspect_png(big);
  if (bytes.starts_with("\xFF\xD8"))
    return inspect_jpeg(big);
  if (bytes.starts_with("BM"))
    return inspect_bmp(little);
  if (bytes.starts_with("GIF8"))
    return inspect_gif(little);
  if (bytes.starts_with("RIFF") && little.text(8, 4) == "WEBP")
    return inspect_webp(little);
  if (bytes.starts_with("II*\0"sv) || bytes.starts_with("MM\0*"sv))
    return inspect_tiff(bytes[0] == 'I' ? little : big);
  if (bytes.size() > 2 && bytes[0] == 'P' && bytes[1] >= '1' && bytes[1] <= '6')
    return inspect_pnm(big);
  if (!bytes.empty() && lower_case(file.extension().string()) == ".tga")  // It has no mark.
    return {PictureKind::tga, little.number(12, 2), little.number(14, 2)};
  refuse_unknown(file, bytes);
}

}  // namespace clsandbox
