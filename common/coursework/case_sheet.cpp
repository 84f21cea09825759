#include "coursework/case_sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "clsandbox/building_cases.hpp"
#include "clsandbox/failure.hpp"
#include "clsandbox/text.hpp"
#include "coursework/statement.hpp"
#include "job/elements.hpp"
#include "job/launching.hpp"
#include "source/signature.hpp"
#include "source/type_names.hpp"

namespace clsandbox {
namespace {

// Every case runs on the simulator, for every student.
constexpr std::size_t most_cases = 64, most_items = 4096, most_in_group = 256;
constexpr std::size_t most_numbers = 65536, most_local_bytes = 16384, most_parameters = 16;

bool is_image(const Parameter& parameter) {
  return parameter.type == "image2d_t";
}

void check_fits(const Statement& line, double number, Scalar type) {
  const bool is_signed = static_cast<int>(type) % 2 == 1;
  // A double holds whole numbers of up to 53 bits.
  const double limit =
      std::ldexp(1, std::min(static_cast<int>(size_of(type)) * 8 - (is_signed ? 1 : 0), 53));
  if (is_real(type)
          ? std::abs(number) > 1e38
          : number != std::floor(number) || number >= limit || number < (is_signed ? -limit : 0))
    line.fail(fmt::format("{} does not fit the type {}.", number, NumberType{type}.name()));
}

/// Reads "from A to B", "values A B C" or nothing.
Bytes contents_of(Statement& line, Scalar type, std::size_t count, Random& random) {
  std::vector<double> given;
  const auto next_number = [&] { check_fits(line, given.emplace_back(line.number()), type); };
  const bool listed = line.take("values");
  if (listed) {
    do
      next_number();
    while (!line.at_end());
  } else if (line.take("from")) {
    next_number();
    line.expect("to");
    next_number();
    if (given[0] > given[1])
      line.fail("the lower end of a range comes first.");
  } else if (is_real(type)) {
    const std::vector<float> floats = random.floats(count);
    return type == Scalar::f32 ? bytes_of(floats)
                               : bytes_of(std::vector<double>(floats.begin(), floats.end()));
  } else {
    given = {0, type == Scalar::u8 ? 255.0 : 99.0};
  }
  Bytes bytes;
  for (std::size_t i = 0; i < count; ++i) {
    if (listed)
      append_number(bytes, type, given[i % given.size()]);
    else if (is_real(type))
      append_number(bytes, type,
                    random.between(static_cast<float>(given[0]), static_cast<float>(given[1])));
    else
      append_number(bytes, type,
                    static_cast<double>(random.integer(static_cast<std::int64_t>(given[0]),
                                                       static_cast<std::int64_t>(given[1]))));
  }
  return bytes;
}

std::size_t volume(const Extent& sides) {
  std::size_t total = 1;
  for (const std::size_t side : sides)
    total *= side;
  return total;
}

class SheetReader {
 public:
  explicit SheetReader(std::string file) : file_(std::move(file)) {}

  CaseSheet run(std::string_view text) {
    int number = 0;
    for (const std::string_view whole : split_lines(text)) {
      const std::string_view code = whole.substr(0, whole.find('#'));
      Statement line(code, fmt::format("{}, line {}", file_, ++number));
      if (line.at_end())
        continue;
      const bool secret = line.take("secret");
      if (secret)
        line.expect("case");
      else
        sheet_.public_text.append(trimmed(code)).push_back('\n');
      if (!has_format_)
        read_format(line);
      else if (secret || line.take("case"))
        cases_.emplace_back(line, secret);
      else
        read_heading(line, trimmed(code));
      if (cases_.size() > most_cases)
        line.fail(fmt::format("the limit is {} cases.", most_cases));
    }
    check_complete();
    for (auto& [line, secret] : cases_)
      sheet_.cases.emplace_back(make_case(line)).secret = secret;
    return std::move(sheet_);
  }

 private:
  struct Memory {
    Statement rest;
    Role role = Role::input;
    bool is_local = false;
  };

  void read_format(Statement& line) {
    if (!line.take("format"))
      line.fail(fmt::format("the file must begin with the line \"format {}\".", coursework_format));
    if (const double format = line.number(); format != coursework_format)
      line.fail(fmt::format("this release of clsandbox reads format {}, not {}. Update it.",
                            coursework_format, format));
    line.expect_end();
    has_format_ = true;
  }

  void read_heading(Statement& line, std::string_view code) {
    const std::string word = lower_case(line.name());
    const bool is_memory =
        word == "input" || word == "output" || word == "updated" || word == "local";
    const std::string subject = is_memory ? line.name() : "";
    if (is_memory ? memory_.contains(subject) : std::count(seen_.begin(), seen_.end(), word) != 0)
      line.fail(fmt::format("there is a line for {} already.", is_memory ? subject : word));
    seen_.push_back(word);
    if (is_memory) {
      line.expect(":");
      const Role role = word == "input"     ? Role::input
                        : word == "updated" ? Role::updated
                                            : Role::output;
      memory_.emplace(subject, Memory{line, role, word == "local"});
    } else if (word == "name") {
      sheet_.name = line.name();
      line.expect_end();
    } else if (word == "kernel") {
      read_signature(line, trimmed(code.substr(word.size())));
    } else if (word == "items") {
      items_ = line;
    } else {
      line.fail(fmt::format(
          "a line cannot begin with \"{}\". It takes name, kernel, items, input, output, updated, "
          "local, case or secret case.",
          word));
    }
  }

  void read_signature(Statement& line, std::string_view text) {
    if (line.take("void"))
      text = trimmed(text.substr(4));
    line.name();
    line.expect("(");
    if (text.find(')') != text.size() - 1)
      line.fail("the signature must be on one line, and end with its \")\".");
    sheet_.signature = text;
    signature_ = parse_signature(text);
    if (signature_.parameters.size() > most_parameters)
      line.fail(fmt::format("the limit is {} parameters.", most_parameters));
    for (const Parameter& parameter : signature_.parameters) {
      if (!is_image(parameter) &&
          (!number_type(parameter.type) || parameter.type.starts_with("half") ||
           (!parameter.pointer && parameter.lanes() != 1)))
        line.fail(fmt::format(
            "{} has the type {}. Coursework takes integers, floats, pointers to these or to their "
            "vectors, and image2d_t.",
            parameter.name, parameter.type));
      if (parameter.name == "group" || parameter.name == "groups")
        line.fail(fmt::format("the name {} is kept for the launch.", parameter.name));
    }
  }

  void check_complete() const {
    const auto require = [&](bool present, const std::string& example) {
      if (!present)
        throw BadInput(fmt::format("{} needs a line such as \"{}\".", file_, example));
    };
    require(has_format_, fmt::format("format {}", coursework_format));
    require(!sheet_.name.empty(), "name smooth");
    require(!sheet_.signature.empty(), "kernel smooth(global float *out, uint n)");
    require(items_.has_value(), "items n");
    const auto& parameters = signature_.parameters;
    for (const auto& entry : memory_)
      if (std::none_of(parameters.begin(), parameters.end(), [&](const Parameter& each) {
            return each.name == entry.first && (each.pointer || is_image(each));
          }))
        entry.second.rest.fail(
            fmt::format("the kernel has no pointer or image named {}.", entry.first));
    for (const Parameter& parameter : parameters)
      require(memory_.contains(parameter.name) || !(parameter.pointer || is_image(parameter)),
              fmt::format("{} {}: n", parameter.qualifier == "local" ? "local" : "input",
                          parameter.name));
    require(std::any_of(memory_.begin(), memory_.end(),
                        [](const auto& each) {
                          return each.second.role != Role::input && !each.second.is_local;
                        }),
            "output out: n");
    require(
        std::any_of(cases_.begin(), cases_.end(), [](const auto& each) { return !each.second; }),
        "case n = 5, group = 4");
  }

  Case make_case(Statement& line) {
    CaseNumbers numbers;
    Launch launch{signature_.kernel};
    Case made;
    do {
      const std::string name = line.name();
      if (numbers.contains(name))
        line.fail(fmt::format("{} is given twice.", name));
      line.expect("=");
      if (name == "group")
        launch.group = line.sizes({});
      numbers[name] = name == "group" ? static_cast<double>(volume(launch.group)) : line.number();
      if (name != "group")
        made.label += fmt::format("{} = {}, ", name, numbers[name]);
    } while (line.take(","));
    line.expect_end();

    Statement items = *items_;
    launch.items = items.sizes(numbers);
    items.expect_end();
    if (launch.group.size() != launch.items.size())
      line.fail(
          fmt::format("a case needs a group with as many sizes as items has: group = {}.",
                      std::string_view("4 by 2 by 1").substr(0, launch.items.size() * 5 - 4)));
    const std::size_t launched = work_items({launch});
    if (volume(launch.group) > most_in_group || launched > most_items)
      line.fail(fmt::format("this is {} work-items in groups of {}. The limits are {} and {}.",
                            launched, volume(launch.group), most_items, most_in_group));
    const std::size_t groups = launched / volume(launch.group);
    numbers["groups"] = static_cast<double>(groups);
    for (std::size_t i = 0; i < launch.group.size(); ++i) {
      numbers[fmt::format("group_{}", "xyz"[i])] = static_cast<double>(launch.group[i]);
      made.label += fmt::format("{}{}", i == 0 ? "groups of " : "×", launch.group[i]);
    }
    if (std::any_of(sheet_.cases.begin(), sheet_.cases.end(),
                    [&](const Case& other) { return other.label == made.label; }))
      line.fail("this case is there already.");

    Random random(std::stoull(content_hash(made.label), nullptr, 16));
    for (const Parameter& parameter : signature_.parameters)
      made.arguments.push_back(memory_.contains(parameter.name)
                                   ? make_memory(parameter, numbers, random)
                                   : make_value(line, parameter, numbers));
    made.launches = {launch};
    return made;
  }

  static Argument make_value(const Statement& line, const Parameter& parameter,
                             const CaseNumbers& numbers) {
    if (!numbers.contains(parameter.name))
      line.fail(fmt::format("this case gives no value to {}.", parameter.name));
    ValueArgument value{number_type(parameter.type).value_or(NumberType{}).scalar};
    check_fits(line, numbers.at(parameter.name), value.type);
    append_number(value.bytes, value.type, numbers.at(parameter.name));
    return {parameter.name, value};
  }

  Argument make_memory(const Parameter& parameter, const CaseNumbers& numbers, Random& random) {
    auto [line, role, is_local] = memory_.at(parameter.name);
    const bool image = is_image(parameter);
    const Scalar type = number_type(parameter.type).value_or(NumberType{Scalar::u8}).scalar;
    const std::size_t lanes = image ? 4 : parameter.lanes();
    const bool read_only = parameter.qualifier == "constant" || parameter.qualifier == "read_only";
    if (is_local != (parameter.qualifier == "local") || (read_only && role != Role::input) ||
        (parameter.qualifier == "write_only" && role != Role::output))
      line.fail(fmt::format("this does not suit {}, which the kernel declares {}.", parameter.name,
                            parameter.qualifier));
    const Extent sides = line.sizes(numbers);
    const std::size_t count = std::min(volume(sides), most_numbers + 1) * lanes;
    if (image && sides.size() != 2)
      line.fail("an image has two sizes, as in \"width by height\".");
    if (count > most_numbers || (is_local && count * size_of(type) > most_local_bytes))
      line.fail(
          fmt::format("{} is too large. The limits are {} numbers, and {} bytes of local memory.",
                      parameter.name, most_numbers, most_local_bytes));
    if (role != Role::input && !is_local && line.take("within"))
      sheet_.within[parameter.name] = std::abs(line.number());
    const Bytes contents = role == Role::output ? Bytes() : contents_of(line, type, count, random);
    line.expect_end();
    if (is_local)
      return {parameter.name, LocalArgument{type, count}};
    if (image)
      return {parameter.name,
              ImageArgument{ImageType::unorm_int8, role, sides[0], sides[1], contents}};
    return {parameter.name,
            BufferArgument{type, role, count, sides.size() > 1 ? sides[0] * lanes : 0, contents}};
  }

  std::string file_;
  CaseSheet sheet_;
  bool has_format_ = false;
  std::vector<std::string> seen_;
  Signature signature_;
  /// These lines depend on a case's numbers, so each case reads a copy of them.
  std::optional<Statement> items_;
  std::map<std::string, Memory> memory_;
  std::vector<std::pair<Statement, bool>> cases_;
};

}  // namespace

CaseSheet parse_case_sheet(std::string_view text, const std::string& file) {
  return SheetReader(file).run(text);
}

Case expecting(const CaseSheet& sheet, Case run, const std::vector<Bytes>& results) {
  for (std::size_t i = 0; i < run.arguments.size(); ++i) {
    Argument& argument = run.arguments[i];
    const auto within = [&](double otherwise) {
      return sheet.within.contains(argument.name) ? sheet.within.at(argument.name) : otherwise;
    };
    const auto result = [&](std::size_t size) -> const Bytes& {
      if (results.at(i).size() != size)
        throw std::out_of_range("a result has the wrong size");
      return results[i];
    };
    if (auto* buffer = std::get_if<BufferArgument>(&argument.what);
        buffer && buffer->role != Role::input) {
      Expected& expected = buffer->expected;
      expected.bytes = result(buffer->count * size_of(buffer->type));
      if (!is_real(buffer->type))
        expected.tolerance = {within(0)};
      else
        for (const double number : numbers_in(expected.bytes, buffer->type))
          expected.tolerance.push_back(
              std::isfinite(number) ? within(1e-5) * std::max(std::abs(number), 1.0) : 0);
    } else if (auto* image = std::get_if<ImageArgument>(&argument.what);
               image && image->role != Role::input) {
      std::vector<float> levels(4 * image->width * image->height);
      const Bytes& stored = result(levels.size());
      std::transform(stored.begin(), stored.end(), levels.begin(),
                     [](std::uint8_t level) { return static_cast<float>(level) / 255; });
      image->expected = {bytes_of(levels), {within(1) / 255}};
    }
  }
  return run;
}

}  // namespace clsandbox
