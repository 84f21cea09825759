#include "llvm_check.hpp"

#include <memory>

#include "simulator.hpp"

namespace clsandbox {
namespace {

extern "C" {
void* LLVMContextCreate();
void LLVMContextDispose(void*);
void* LLVMCreateMemoryBufferWithMemoryRangeCopy(const char*, std::size_t, const char*);
int LLVMParseIRInContext(void*, void*, void**, char**);
Value LLVMGetNamedFunction(void*, const char*);
}

/// One instruction for each opcode that the plugin knows, in a spelling that every LLVM reads.
constexpr std::string_view sample = R"(
@table = addrspace(3) global [5 x <2 x float>] undef
define i32 @sample(i32 %x) !dbg !3 {
entry:
  %room = alloca i32
  %element = getelementptr i32, i32* %room, i32 0
  store i32 %x, i32* %element
  %loaded = load i32, i32* %element
  %udiv = udiv i32 %x, 7
  %sdiv = sdiv i32 %x, 7
  %urem = urem i32 %x, 7
  %srem = srem i32 %x, 7
  %real = sitofp i32 %x to float
  %call = call i32 @sample(i32 %x), !dbg !4
  switch i32 %x, label %choose []
choose:
  br i1 true, label %onward, label %choose
onward:
  br label %end
end:
  %phi = phi i32 [%x, %onward]
  ret i32 %x
}
!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2)
!2 = !DIFile(filename: "sample", directory: "")
!3 = distinct !DISubprogram(name: "sample", unit: !1, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 12, column: 34, scope: !3)
)";

std::string mismatch_in(Value function) {
  std::vector<Value> code;
  std::vector<int> opcodes;
  for (Block block = LLVMGetFirstBasicBlock(function); block; block = LLVMGetNextBasicBlock(block))
    for (Value each = LLVMGetFirstInstruction(block); each; each = LLVMGetNextInstruction(each)) {
      code.push_back(each);
      opcodes.push_back(LLVMGetInstructionOpcode(each));
    }
  if (opcodes != std::vector<int>{op_alloca, op_element, op_store, op_load, op_udiv, op_sdiv,
                                  op_urem, op_srem, op_signed_to_real, op_call, op_switch,
                                  op_branch, op_branch, op_phi, op_return})
    return "numbers its instructions otherwise";

  const Value table = LLVMGetFirstGlobal(LLVMGetGlobalParent(function));
  const Type array = LLVMGlobalGetValueType(table);
  if (LLVMGetTypeKind(array) != kind_array || LLVMGetArrayLength(array) != 5 ||
      LLVMGetTypeKind(LLVMGetElementType(array)) != kind_vector ||
      LLVMGetTypeKind(LLVMGetElementType(LLVMGetElementType(array))) != kind_float ||
      LLVMGetTypeKind(LLVMGetAllocatedType(code[0])) != kind_integer ||
      LLVMGetPointerAddressSpace(LLVMTypeOf(table)) != oclgrind::AddrSpaceLocal)
    return "describes its types otherwise";

  const Value call = code[9];
  const Value choice = code[11];
  if (LLVMGetOperand(code[2], 1) != code[1] || LLVMGetNumOperands(call) != 2 ||
      LLVMGetOperand(call, 0) != LLVMGetParam(function, 0) || defined_callee(call) != function ||
      !is_decision(choice, op_branch) || LLVMConstIntGetZExtValue(LLVMGetOperand(choice, 0)) != 1 ||
      LLVMGetSuccessor(choice, 1) != LLVMGetInstructionParent(choice))
    return "orders its operands otherwise";
  if (line_of(call) != 12 || LLVMGetDebugLocColumn(call) != 34 || name_of(call) != "call")
    return "keeps lines and names otherwise";
  return {};
}

}  // namespace

std::string llvm_mismatch() {
  // The context owns the module, and the parser the text.
  const std::unique_ptr<void, void (*)(void*)> context(LLVMContextCreate(), LLVMContextDispose);
  void* text = LLVMCreateMemoryBufferWithMemoryRangeCopy(sample.data(), sample.size(), "sample");
  void* parsed = nullptr;
  char* complaint = nullptr;
  const std::string mismatch = LLVMParseIRInContext(context.get(), text, &parsed, &complaint) == 0
                                   ? mismatch_in(LLVMGetNamedFunction(parsed, "sample"))
                                   : "cannot read a sample: " + std::string(complaint);
  return mismatch.empty()
             ? ""
             : "clsandbox supports Oclgrind 21.10 and 26.03, and the LLVM of this one " + mismatch;
}

}  // namespace clsandbox
