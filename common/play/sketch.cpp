#include "play/sketch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "play/annotations.hpp"
#include "source/type_names.hpp"

namespace clsandbox {
namespace {

using Kind = Variable::Kind;

template <typename Words>
bool among(std::string_view word, const Words& words) {
  return std::find(std::begin(words), std::end(words), word) != std::end(words);
}

Variable variable_of(const Parameter& parameter, int line) {
  Variable variable{parameter.name};
  const std::optional<NumberType> number = number_type(parameter.type);
  if (number) {
    variable.scalar = number->scalar;
    variable.parts = number->width;
  } else if (parameter.layout.size != 0) {
    variable.scalar = Scalar::u8;
    variable.parts = parameter.layout.size;
    variable.layout = parameter.layout;
  }
  if (parameter.type == "image2d_t") {
    variable.kind = Kind::image;
    variable.written = parameter.qualifier == "write_only";
  } else if (parameter.type == "sampler_t") {
    variable.kind = Kind::sampler;
  } else if (number ? parameter.type.starts_with("half")
                    : !parameter.pointer || parameter.layout.fields.empty()) {
    throw BadSource(line,
                    fmt::format("play cannot supply the parameter {} of type \"{}\". It has "
                                "numbers and vectors other than half, pointers to these or to "
                                "structures, image2d_t and sampler_t.",
                                variable.name, parameter.type));
  } else if (parameter.pointer) {
    variable.kind = parameter.qualifier == "local" ? Kind::local : Kind::buffer;
    variable.written = !parameter.is_const;
  } else if (variable.name == "mouse") {
    variable.kind = Kind::supplied;
    if (variable.parts == 1 || variable.parts > 4)
      throw BadSource(line, "mouse must be a vector, such as float2 or float4.");
  } else if (variable.parts == 1 &&
             among(variable.name, std::array{"time", "frame", "width", "height"})) {
    variable.kind = Kind::supplied;
  } else if (variable.parts > 4) {
    throw BadSource(line, variable.name + " needs more than four sliders.");
  }
  return variable;
}

class Builder {
 public:
  explicit Builder(std::vector<CommentedKernel> kernels) : declarations_(std::move(kernels)) {}

  Sketch build() {
    if (declarations_.empty())
      throw BadSource(1, "There is no kernel to play. One starts with: kernel void NAME(");
    for (const CommentedKernel& declaration : declarations_)
      add_kernel(declaration);
    choose_screen();
    on_grid_ = !sketch_.screen.empty() || sketch_.width || sketch_.has(Kind::image) ||
               sketch_.find("width") != nullptr;
    for (Variable& variable : sketch_.variables)
      fill_in(variable);
    for (Variable& variable : sketch_.variables)
      link_to_original(variable);
    for (std::size_t i = 0; i < declarations_.size(); ++i)
      fill_in(sketch_.kernels[i], declarations_[i].line);
    for (const Variable& variable : sketch_.variables)
      if (variable.count)
        check(*variable.count, lines_.at(variable.name));
    return sketch_;
  }

 private:
  void add_kernel(const CommentedKernel& declaration) {
    const auto& [name, parameters, required] = declaration.signature;
    SketchKernel kernel{name, name + "("};
    for (const Comment& directive : declaration.directives)
      apply_directive(directive, kernel, sketch_);
    if (required[0] != 0)
      kernel.group = {required[0], required[1]};
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      const Comment& comment = declaration.beside[i];
      annotate(merge(variable_of(parameters[i], comment.line), comment.line), comment);
      kernel.signature +=
          fmt::format("{}{} {}", i == 0 ? "" : ", ", parameters[i].spelled(), parameters[i].name);
      kernel.parameters.push_back(parameters[i].name);
    }
    kernel.signature += ')';
    sketch_.kernels.push_back(std::move(kernel));
  }

  Variable& merge(const Variable& fresh, int line) {
    for (Variable& known : sketch_.variables)
      if (known.name == fresh.name) {
        if (known.kind != fresh.kind || known.scalar != fresh.scalar || known.parts != fresh.parts)
          throw BadSource(line, fmt::format("{} has another type in an earlier kernel. Parameters "
                                            "of one name are one thing.",
                                            fresh.name));
        known.written |= fresh.written;
        return known;
      }
    lines_[fresh.name] = line;
    return sketch_.variables.emplace_back(fresh);
  }

  void choose_screen() {
    for (const Variable& variable : sketch_.variables) {
      const bool pixels = variable.kind == Kind::buffer && variable.scalar == Scalar::u8 &&
                          variable.parts == 4 && variable.layout.size == 0 && !variable.count;
      const bool fits = variable.written && (variable.kind == Kind::image || pixels);
      if (variable.name == "screen" && !fits)
        throw BadSource(
            lines_.at(variable.name),
            "screen must be a write_only image2d_t, or a global uchar4 * with no count.");
      if (fits && sketch_.screen != "screen")
        sketch_.screen = variable.name;
    }
  }

  std::vector<Amount> usual_items() const {
    if (on_grid_)
      return {{1, {"width"}}, {1, {"height"}}};
    return {is_whole_slider("n") ? Amount{1, {"n"}} : Amount{64}};
  }

  bool is_whole_slider(const std::string& name) const {
    const Variable* variable = sketch_.find(name);
    return variable != nullptr && variable->kind == Kind::slider && variable->parts == 1 &&
           !is_real(variable->scalar);
  }

  void fill_in(Variable& variable) const {
    if (variable.kind == Kind::slider && !variable.range)
      variable.range = is_real(variable.scalar) ? SliderRange{}
                       : variable.name == "n" && variable.scalar >= Scalar::u16
                           ? SliderRange{1, 1024, 16}
                           : SliderRange{0, 100, 1};
    if (variable.kind != Kind::buffer)
      return;
    if (!variable.count)
      variable.count = on_grid_ ? Amount{1, {"width", "height"}} : usual_items()[0];
    if (!variable.fill)
      variable.fill = variable.written ? Variable::Fill::zeros : Variable::Fill::ramp;
  }

  void link_to_original(Variable& copy) const {
    if (copy.kind != Kind::buffer && copy.kind != Kind::image)
      return;
    if (copy.name != "previous" && !copy.name.starts_with("previous_")) {
      if (copy.kind == Kind::image && !copy.written)
        copy.kind = Kind::picture;
      return;
    }
    copy.copy_of = copy.name == "previous" ? sketch_.screen : copy.name.substr(9);
    const Variable* original = sketch_.find(copy.copy_of);
    if (original == nullptr || !original->written || original->name.starts_with("previous") ||
        original->kind != copy.kind || original->scalar != copy.scalar ||
        original->parts != copy.parts)
      throw BadSource(lines_.at(copy.name),
                      fmt::format("{} is a copy of {}, so a kernel must write a parameter of that "
                                  "name and of the same type.",
                                  copy.name, copy.copy_of.empty() ? "screen" : copy.copy_of));
    copy.count = original->count;
    copy.fill = original->fill;
  }

  void fill_in(SketchKernel& kernel, int line) const {
    if (kernel.items.empty())
      kernel.items = usual_items();
    const bool has_local = std::any_of(
        kernel.parameters.begin(), kernel.parameters.end(),
        [&](const std::string& name) { return sketch_.find(name)->kind == Kind::local; });
    if (kernel.group.empty() && has_local)
      kernel.group = kernel.items.size() == 2 ? Extent{8, 8} : Extent{64};
    if (kernel.group.size() > kernel.items.size() && kernel.group[1] != 1)
      throw BadSource(line, kernel.name + " has a 2-D group, but items in one dimension.");
    if (!kernel.group.empty())
      kernel.group.resize(kernel.items.size(), 1);
    check(kernel.repeat, line);
    for (const Amount& side : kernel.items)
      check(side, line);
  }

  void check(const Amount& amount, int line) const {
    for (const std::string& name : amount.names)
      if (name != "width" && name != "height" && !is_whole_slider(name))
        throw BadSource(line, fmt::format("An amount names \"{}\", which is not width, height or "
                                          "an integer parameter with a slider.",
                                          name));
    try {
      amount.of(sketch_.start_values(sketch_.width.value_or(1), sketch_.height.value_or(1)));
    } catch (const BadInput& too_many) {
      throw BadSource(line, too_many.what());
    }
  }

  std::vector<CommentedKernel> declarations_;
  Sketch sketch_;
  std::map<std::string, int> lines_;
  bool on_grid_ = false;
};

}  // namespace

std::size_t Amount::of(const SketchValues& values) const {
  double product = factor;
  for (const std::string& name : names)
    product *= std::max(values.at(name), 1.0);
  if (product > max_sketch_elements)
    throw BadInput(fmt::format("An amount comes to {:.0f}, but the limit is {}.", product,
                               max_sketch_elements));
  return static_cast<std::size_t>(product);
}

std::string Variable::part_name(std::size_t part) const {
  return parts == 1 ? name : fmt::format("{}.{}", name, "xyzw"[part]);
}

const Variable* Sketch::find(std::string_view name) const {
  const auto found = std::find_if(variables.begin(), variables.end(),
                                  [&](const Variable& each) { return each.name == name; });
  return found == variables.end() ? nullptr : &*found;
}

bool Sketch::has(Kind kind) const {
  return std::any_of(variables.begin(), variables.end(),
                     [&](const Variable& each) { return each.kind == kind; });
}

bool Sketch::moves() const {
  return find("time") != nullptr || find("frame") != nullptr ||
         std::any_of(variables.begin(), variables.end(),
                     [](const Variable& each) { return !each.copy_of.empty(); }) ||
         std::any_of(kernels.begin(), kernels.end(),
                     [](const SketchKernel& each) { return each.once; });
}

bool Sketch::sizes_by(const std::string& name) const {
  const auto uses = [&](const Amount& amount) { return among(name, amount.names); };
  return std::any_of(variables.begin(), variables.end(),
                     [&](const Variable& each) { return each.count && uses(*each.count); }) ||
         std::any_of(kernels.begin(), kernels.end(), [&](const SketchKernel& each) {
           return std::any_of(each.items.begin(), each.items.end(), uses);
         });
}

SketchValues Sketch::start_values(std::size_t columns, std::size_t rows) const {
  const auto across = static_cast<double>(columns), down = static_cast<double>(rows);
  SketchValues values{{"width", across}, {"height", down},        {"time", 0},
                      {"frame", 0},      {"mouse.x", across / 2}, {"mouse.y", down / 2},
                      {"mouse.z", 0},    {"mouse.w", 0}};
  for (const Variable& variable : variables)
    for (std::size_t part = 0; variable.range && part < variable.parts; ++part)
      values[variable.part_name(part)] = variable.range->start;
  return values;
}

Sketch parse_sketch(std::string_view text, const std::vector<Signature>& kernels) {
  return Builder(find_comments(text, kernels)).build();
}

}  // namespace clsandbox
