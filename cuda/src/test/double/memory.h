// Device, pinned and shared memory, with the history that checking an access needs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>

namespace driver_double {

// Counts barriers, stream operations and allocations. An access with an earlier time than a
// barrier's came before it.
inline uint64_t now = 1;

// The smallest group that holds some threads. A team is a cluster, or a cooperative grid.
enum Scope : unsigned { kThread, kWarp, kBlock, kTeam, kLaunch, kScopes };

// When, and by which threads: all are within `scope` of `thread`. Zero means never.
class Access {
 public:
  Access() = default;
  Access(uint64_t time, Scope scope, unsigned thread) : bits_(time << 24 | scope << 21 | thread) {}

  uint64_t time() const { return bits_ >> 24; }
  Scope scope() const { return Scope(bits_ >> 21 & 7); }
  unsigned thread() const { return bits_ & ((1 << 21) - 1); }
  bool operator==(Access other) const { return bits_ == other.bits_; }

 private:
  uint64_t bits_ = 0;
};

// The history of two bytes, the narrowest value that kernels use.
struct Cell {
  static constexpr size_t kBytes = 2;

  Access write;
  Access reads;
};

// One allocation, with unused address space on both sides.
class Region {
 public:
  enum Kind { kDevice, kPinned, kShared };

  // When a stream last used the region.
  struct StreamUse {
    uint64_t read = 0;
    uint64_t write = 0;
  };

  Region(Kind kind, size_t capacity);
  Region(const Region&) = delete;
  Region& operator=(const Region&) = delete;
  ~Region();

  // The region that holds all of a range, or null.
  static Region* holding(const void* address, size_t bytes);

  // Makes the first `bytes` usable and unwritten, as if newly allocated.
  void renew(size_t bytes);

  bool holds(const void* address, size_t bytes) const {
    const size_t offset = static_cast<const char*>(address) - data;
    return offset < size && bytes <= size - offset;
  }
  Cell* cell_at(const void* address) const {
    return cells_ + (static_cast<const char*>(address) - data) / Cell::kBytes;
  }

  const Kind kind;
  char* const data;
  size_t size = 0;
  uint64_t born = 0;  // earlier accesses belong to a former life
  uint64_t bytes_read = 0;
  StreamUse last_checked;  // the start of the last operations that were checked against `uses`
  std::map<const void*, StreamUse> uses;

 private:
  const size_t capacity_;
  Cell* const cells_;
};

// Zeroed pages that take no memory until they are touched. Throws std::bad_alloc.
char* map_pages(size_t bytes);

}  // namespace driver_double
