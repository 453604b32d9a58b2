#include "memory.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <iterator>
#include <new>

namespace driver_double {
namespace {

constexpr size_t kGap = 1 << 20;
constexpr size_t kPageBytes = 4096;

// Never destroyed, because regions in other files may outlive this one's statics.
auto& by_address = *new std::map<const void*, Region*>;
Region* recent_by_page[1021];

size_t history_bytes(size_t capacity) { return (capacity / Cell::kBytes + 1) * sizeof(Cell); }

}  // namespace

char* map_pages(size_t bytes) {
  void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();
  return static_cast<char*>(pages);
}

Region::Region(Kind kind, size_t capacity)
    : kind(kind),
      data(map_pages(capacity + 2 * kGap) + kGap),
      capacity_(capacity),
      cells_(reinterpret_cast<Cell*>(map_pages(history_bytes(capacity)))) {
  by_address[data] = this;
  renew(capacity);
}

Region::~Region() {
  by_address.erase(data);
  std::replace(std::begin(recent_by_page), std::end(recent_by_page), this, (Region*)nullptr);
  munmap(data - kGap, capacity_ + 2 * kGap);
  munmap(cells_, history_bytes(capacity_));
}

Region* Region::holding(const void* address, size_t bytes) {
  const size_t page = reinterpret_cast<uintptr_t>(address) / kPageBytes;
  Region*& recent = recent_by_page[page % std::size(recent_by_page)];
  if (recent != nullptr && recent->holds(address, bytes)) return recent;
  const auto after = by_address.upper_bound(address);
  if (after == by_address.begin() || !std::prev(after)->second->holds(address, bytes)) {
    return nullptr;
  }
  return recent = std::prev(after)->second;
}

void Region::renew(size_t bytes) {
  size = bytes;
  born = ++now;
}

}  // namespace driver_double
