// Cooperative threads with their own stacks, cheap enough to give every CUDA thread one.
#pragma once

#include <cstddef>
#include <cstdint>

namespace driver_double {

// A place at which execution can resume.
struct Continuation {
  void* registers[5];
};

// Saves the caller in `from`, and resumes `to`.
void switch_to(Continuation& from, Continuation& to);

// A stack on which one function can be started any number of times, even if it was abandoned.
class Fiber {
 public:
  // `body` must not return.
  explicit Fiber(void (*body)());
  Fiber(const Fiber&) = delete;
  Fiber& operator=(const Fiber&) = delete;

  // Makes the next switch to `resume` start the body afresh.
  void rewind() { resume = start_; }

  bool owns(const void* address) const {
    return size_t(static_cast<const char*>(address) - stack_) < kStackBytes;
  }

  Continuation resume;

 private:
  static constexpr size_t kStackBytes = 64 << 10;

  static void enter();

  void (*const body_)();
  char* const stack_;
  Continuation start_;
};

}  // namespace driver_double
