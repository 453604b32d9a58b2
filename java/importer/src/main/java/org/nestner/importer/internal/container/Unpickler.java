package org.nestner.importer.internal.container;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Reads one pickle of protocol 2 to 5 as inert data: numbers, strings, lists and {@link PyObject}s.
 *
 * <p>It is written here because Java's pickle library calls constructors from a process-wide
 * registry, allocates whatever length a file declares, and cannot leave an array on disk.
 */
final class Unpickler {
  static final Object NONE = new Object();

  private static final int STOP = '.';
  private static final int LARGEST_MEMO_GAP = 16;

  /** Resolves a reference to something outside the pickle. */
  interface PersistentIds {
    Object load(Object id) throws IOException;
  }

  private final PickleInput in;
  private final PersistentIds persistentIds;
  private final List<Object> stack = new ArrayList<>();
  private final List<Object> memo = new ArrayList<>();
  private final Deque<Integer> marks = new ArrayDeque<>();

  private Unpickler(PickleInput in, PersistentIds persistentIds) {
    this.in = in;
    this.persistentIds = persistentIds;
  }

  static Object read(PickleInput in, PersistentIds persistentIds) throws IOException {
    Unpickler machine = new Unpickler(in, persistentIds);
    for (int opcode = (int) in.number(1); opcode != STOP; opcode = (int) in.number(1)) {
      machine.run(opcode);
    }
    return machine.pop();
  }

  private void run(int opcode) throws IOException {
    switch (opcode) {
      case 0x80 -> in.number(1); // PROTO
      case 0x95 -> in.number(8); // FRAME
      case '(' -> marks.push(stack.size()); // MARK
      case '0' -> pop(); // POP
      case '1' -> popMarked(); // POP_MARK
      case 'q' -> remember(in.number(1)); // BINPUT
      case 'r' -> remember(in.number(4)); // LONG_BINPUT
      case 0x94 -> remember(memo.size()); // MEMOIZE
      case 'a' -> append(pop(1)); // APPEND
      case 'e', 0x90 -> append(popMarked()); // APPENDS, ADDITEMS
      case 's' -> setItems(pop(2)); // SETITEM
      case 'u' -> setItems(popMarked()); // SETITEMS
      case 'b' -> setState(pop()); // BUILD
      default -> stack.add(value(opcode));
    }
  }

  private Object value(int opcode) throws IOException {
    return switch (opcode) {
      case 'N' -> NONE;
      case 0x88, 0x89 -> opcode == 0x88; // NEWTRUE, NEWFALSE
      case 'K' -> in.number(1); // BININT1
      case 'M' -> in.number(2); // BININT2
      case 'J' -> (long) (int) in.number(4); // BININT
      case 0x8a -> integer(in.array(in.number(1))); // LONG1
      case 0x8b -> integer(in.array(in.number(4))); // LONG4
      case 'G' -> Double.longBitsToDouble(Long.reverseBytes(in.number(8))); // BINFLOAT
      case 0x8c, 'U' -> in.text(in.number(1)); // SHORT_BINUNICODE, SHORT_BINSTRING
      case 'X', 'T' -> in.text(in.number(4)); // BINUNICODE, BINSTRING
      case 0x8d -> in.text(in.number(8)); // BINUNICODE8
      case 'C' -> in.bytes(in.number(1)); // SHORT_BINBYTES
      case 'B' -> in.bytes(in.number(4)); // BINBYTES
      case 0x8e, 0x96 -> in.bytes(in.number(8)); // BINBYTES8, BYTEARRAY8
      case ')' -> List.of(); // EMPTY_TUPLE
      case 0x85, 0x86, 0x87 -> List.copyOf(pop(opcode - 0x84)); // TUPLE1, TUPLE2, TUPLE3
      case 't', 0x91 -> List.copyOf(popMarked()); // TUPLE, FROZENSET
      case ']', 0x8f -> new ArrayList<>(); // EMPTY_LIST, EMPTY_SET
      case '}' -> new PyObject(PyObject.DICT, List.of()); // EMPTY_DICT
      case 'c' -> new PyObject.Global(in.line(), in.line()); // GLOBAL
      case 0x93 -> global(pop(2)); // STACK_GLOBAL
      case 'R', 0x81 -> call(pop(2)); // REDUCE, NEWOBJ
      case 0x92 -> call(pop(3)); // NEWOBJ_EX
      case 'h' -> recall(in.number(1)); // BINGET
      case 'j' -> recall(in.number(4)); // LONG_BINGET
      case 'Q' -> persistentIds.load(pop()); // BINPERSID
      default -> throw corrupt("0x%02x is no opcode of protocols 2 to 5".formatted(opcode));
    };
  }

  /** A {@code Long} where it fits, else the bytes. */
  private static Object integer(byte[] littleEndian) {
    if (littleEndian.length > Long.BYTES) {
      return littleEndian;
    }
    long value = 0;
    for (int i = littleEndian.length - 1; i >= 0; i--) {
      boolean holdsSign = i == littleEndian.length - 1;
      value = value << Byte.SIZE | (holdsSign ? littleEndian[i] : littleEndian[i] & 0xFF);
    }
    return value;
  }

  private Object global(List<Object> parts) throws IOException {
    if (parts.get(0) instanceof String module && parts.get(1) instanceof String name) {
      return new PyObject.Global(module, name);
    }
    throw corrupt("a class has no name");
  }

  private Object call(List<Object> parts) throws IOException {
    if (!(parts.get(1) instanceof List<?> arguments)) {
      throw corrupt("a call has no arguments");
    }
    PyObject object = new PyObject(parts.get(0), arguments);
    // Python 2 passes an OrderedDict its items as pairs.
    if (object.name().equals("OrderedDict")
        && arguments.size() == 1
        && arguments.get(0) instanceof List<?> pairs) {
      for (Object item : pairs) {
        if (item instanceof List<?> pair && pair.size() == 2) {
          object.addItems(List.copyOf(pair));
        }
      }
    }
    return object;
  }

  @SuppressWarnings("unchecked") // Every ArrayList on the stack was made here, for Objects.
  private void append(List<Object> items) throws IOException {
    if (top() instanceof ArrayList<?> list) {
      ((List<Object>) list).addAll(items);
    } else if (!(top() instanceof PyObject)) {
      throw corrupt("it appends to something that is not a list");
    }
  }

  private void setItems(List<Object> keysAndValues) throws IOException {
    if (!(top() instanceof PyObject dict) || keysAndValues.size() % 2 != 0) {
      throw corrupt("it sets items of something that is not a dict");
    }
    dict.addItems(keysAndValues);
  }

  private void setState(Object state) throws IOException {
    if (!(top() instanceof PyObject object)) {
      throw corrupt("it sets the state of something that is not an object");
    }
    object.state = state;
  }

  private void remember(long index) throws IOException {
    if (index > memo.size() + LARGEST_MEMO_GAP) {
      throw corrupt("it numbers an object " + index + " after " + memo.size());
    }
    while (memo.size() <= index) {
      memo.add(NONE);
    }
    memo.set((int) index, top());
  }

  private Object recall(long index) throws IOException {
    if (index >= memo.size()) {
      throw corrupt("it refers to an object that it has not defined");
    }
    return memo.get((int) index);
  }

  private Object top() throws IOException {
    if (stack.isEmpty()) {
      throw corrupt("a value is missing");
    }
    return stack.get(stack.size() - 1);
  }

  private Object pop() throws IOException {
    Object top = top();
    stack.remove(stack.size() - 1);
    return top;
  }

  private List<Object> popMarked() throws IOException {
    return pop(marks.isEmpty() ? -1 : stack.size() - marks.pop());
  }

  private List<Object> pop(int count) throws IOException {
    if (count < 0 || count > stack.size()) {
      throw corrupt("a value is missing");
    }
    List<Object> top = stack.subList(stack.size() - count, stack.size());
    List<Object> values = List.copyOf(top);
    top.clear();
    return values;
  }

  private IOException corrupt(String problem) {
    return new IOException("its pickle is corrupt at byte " + in.position() + ": " + problem);
  }
}
