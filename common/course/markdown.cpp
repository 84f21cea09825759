#include "course/markdown.hpp"

#include <md4c.h>

#include <map>
#include <utility>

namespace clsandbox {
namespace {

class MarkdownReader {
 public:
  std::vector<TextBlock> blocks;

  void enter(MD_BLOCKTYPE type, const void* detail) {
    if (type != MD_BLOCK_P)
      target_ = nullptr;
    switch (type) {
      case MD_BLOCK_QUOTE:
        if (quote_depth_++ == 0)
          ++quotes_;
        break;
      case MD_BLOCK_UL:
        next_numbers_.push_back(-1);
        break;
      case MD_BLOCK_OL:
        next_numbers_.push_back(
            static_cast<int>(static_cast<const MD_BLOCK_OL_DETAIL*>(detail)->start));
        break;
      case MD_BLOCK_LI:
        marker_ = next_numbers_.back() < 0 ? "•" : std::to_string(next_numbers_.back()++) + ".";
        break;
      case MD_BLOCK_H:
        begin(TextBlock::Kind::heading);
        break;
      case MD_BLOCK_HR:
        begin(TextBlock::Kind::rule);
        break;
      case MD_BLOCK_CODE: {
        begin(TextBlock::Kind::listing);
        const MD_ATTRIBUTE& language = static_cast<const MD_BLOCK_CODE_DETAIL*>(detail)->lang;
        if (language.size > 0)
          blocks.back().language.assign(language.text, language.size);
        break;
      }
      case MD_BLOCK_TABLE:
        begin(TextBlock::Kind::table);
        break;
      case MD_BLOCK_TR:
        blocks.back().rows.emplace_back();
        break;
      case MD_BLOCK_TH:
      case MD_BLOCK_TD:
        target_ = &blocks.back().rows.back().emplace_back();
        break;
      default:
        break;
    }
  }

  void leave(MD_BLOCKTYPE type) {
    target_ = nullptr;
    if (type == MD_BLOCK_QUOTE)
      --quote_depth_;
    if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
      next_numbers_.pop_back();
  }

  void span(MD_SPANTYPE type, int change) { open_spans_[type] += change; }

  void text(MD_TEXTTYPE type, std::string_view text) {
    if (type == MD_TEXT_HTML && (in_comment_ || text.starts_with("<!--"))) {
      in_comment_ = text.find("-->") == std::string_view::npos;
      return;
    }
    if (target_ == nullptr && text.find_first_not_of(" \n") == std::string_view::npos)
      return;
    if (target_ == nullptr)
      begin(TextBlock::Kind::paragraph);
    if (type == MD_TEXT_SOFTBR)
      text = " ";
    if (type == MD_TEXT_ENTITY)
      text = entity(text);
    target_->push_back({std::string(text), open_spans_[MD_SPAN_STRONG] > 0,
                        open_spans_[MD_SPAN_EM] > 0, open_spans_[MD_SPAN_CODE] > 0});
  }

 private:
  static std::string_view entity(std::string_view name) {
    const std::map<std::string_view, std::string_view> known = {
        {"&amp;", "&"}, {"&lt;", "<"}, {"&gt;", ">"}, {"&nbsp;", "\u00a0"}, {"&times;", "×"}};
    const auto found = known.find(name);
    return found == known.end() ? name : found->second;
  }

  void begin(TextBlock::Kind kind) {
    TextBlock& block = blocks.emplace_back();
    block.kind = kind;
    block.depth = static_cast<int>(next_numbers_.size());
    block.marker = std::exchange(marker_, {});
    block.quote = quote_depth_ > 0 ? quotes_ : 0;
    target_ = &block.text;
  }

  RichText* target_ = nullptr;
  std::vector<int> next_numbers_;  ///< One for each open list; -1 for bullets.
  std::map<MD_SPANTYPE, int> open_spans_;
  std::string marker_;
  int quote_depth_ = 0, quotes_ = 0;
  bool in_comment_ = false;
};

}  // namespace

std::vector<TextBlock> parse_markdown(std::string_view markdown) {
  MD_PARSER parser{};
  parser.flags = MD_FLAG_TABLES;
  parser.enter_block = [](MD_BLOCKTYPE type, void* detail, void* reader) {
    static_cast<MarkdownReader*>(reader)->enter(type, detail);
    return 0;
  };
  parser.leave_block = [](MD_BLOCKTYPE type, void*, void* reader) {
    static_cast<MarkdownReader*>(reader)->leave(type);
    return 0;
  };
  parser.enter_span = [](MD_SPANTYPE type, void*, void* reader) {
    static_cast<MarkdownReader*>(reader)->span(type, 1);
    return 0;
  };
  parser.leave_span = [](MD_SPANTYPE type, void*, void* reader) {
    static_cast<MarkdownReader*>(reader)->span(type, -1);
    return 0;
  };
  parser.text = [](MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* reader) {
    static_cast<MarkdownReader*>(reader)->text(type, {text, size});
    return 0;
  };
  MarkdownReader reader;
  md_parse(markdown.data(), static_cast<MD_SIZE>(markdown.size()), &parser, &reader);
  return std::move(reader.blocks);
}

}  // namespace clsandbox
