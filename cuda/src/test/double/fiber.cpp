// swapcontext makes a system call, so it only opens a stack; switches use the compiler's setjmp.
#include "fiber.h"

#include <ucontext.h>

#include "memory.h"

namespace driver_double {
namespace {

Fiber* newborn;
Continuation creator;

[[noreturn, gnu::noipa]] void jump(Continuation& to) { __builtin_longjmp(to.registers, 1); }

}  // namespace

[[gnu::noipa]] void switch_to(Continuation& from, Continuation& to) {
  if (__builtin_setjmp(from.registers) == 0) jump(to);
}

Fiber::Fiber(void (*body)()) : body_(body), stack_(map_pages(kStackBytes)) {
  // Stacks that all began at the same offset would fight for the same cache sets.
  static size_t count = 0;
  ucontext_t context;
  getcontext(&context);
  context.uc_stack.ss_sp = stack_;
  context.uc_stack.ss_size = kStackBytes - count++ % 32 * 640;
  context.uc_link = nullptr;
  makecontext(&context, enter, 0);
  newborn = this;
  if (__builtin_setjmp(creator.registers) == 0) setcontext(&context);
}

void Fiber::enter() {
  void (*volatile const body)() = newborn->body_;
  if (__builtin_setjmp(newborn->start_.registers) == 0) jump(creator);
  body();
}

}  // namespace driver_double
