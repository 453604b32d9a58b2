package org.nestner.importer.internal.container;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.util.AbstractList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.nestner.ModelException;
import org.nestner.importer.internal.Failure;
import org.nestner.internal.json.Json;

/** Typed access to a value of a pickle. Anything missing, mistyped or out of range is an error. */
public final class Pickled {
  private static final List<String> MODULE_FIELDS = List.of("_modules", "_parameters", "_buffers");

  private final Object value;
  private final String path;
  private final Failure failure;

  Pickled(Object value, String path, Failure failure) {
    this.value = value;
    this.path = path;
    this.failure = failure;
  }

  /** The name of an object's class, without its module; empty for numbers, strings and lists. */
  public String className() {
    return value instanceof PyObject object ? object.name() : "";
  }

  /** An item of a dict or an attribute of an object or module, unless it is missing or None. */
  public Optional<Pickled> find(String key) {
    return Optional.ofNullable(member(key))
        .filter(found -> found != Unpickler.NONE)
        .map(found -> child(found, key));
  }

  public boolean has(String key) {
    return find(key).isPresent();
  }

  public Pickled get(String key) {
    return find(key).orElseThrow(() -> child(Unpickler.NONE, key).invalid("is missing"));
  }

  /** A member that is true or false. */
  public boolean flag(String key, boolean ifMissing) {
    return find(key).map(Pickled::bool).orElse(ifMissing);
  }

  /** A member that is a string. */
  public String string(String key, String ifMissing) {
    return find(key).map(Pickled::string).orElse(ifMissing);
  }

  public boolean bool() {
    return value instanceof Long number ? number != 0 : as(Boolean.class, "true or false");
  }

  public int integer(int lowest, int highest) {
    if (value instanceof Boolean flag) {
      return flag ? 1 : 0;
    }
    long number = as(Long.class, "a whole number");
    if (number < lowest || number > highest) {
      throw invalid("is %s, but must be from %s to %s".formatted(number, lowest, highest));
    }
    return (int) number;
  }

  /** A string, or bytes in UTF-8. */
  public String string() {
    return value instanceof String text ? text : new String(bytes(), UTF_8);
  }

  /** The content of {@code bytes} or of a {@code BytesIO}. */
  public byte[] bytes() {
    Bytes bytes = blob();
    try (InputStream in = bytes.open(0)) {
      return in.readNBytes((int) Math.min(bytes.length(), Integer.MAX_VALUE));
    } catch (IOException e) {
      throw failure.because(e);
    }
  }

  /** The items of a list or a tuple. */
  public List<Pickled> list() {
    List<?> items = as(List.class, "a list");
    return new AbstractList<>() {
      @Override
      public Pickled get(int index) {
        if (index >= items.size()) {
          throw invalid("has too few items");
        }
        return child(items.get(index), Integer.toString(index));
      }

      @Override
      public int size() {
        return items.size();
      }
    };
  }

  /** Visits the items of a dict that have strings as keys, in order. */
  public void forEach(BiConsumer<String, Pickled> action) {
    PyObject dict = as(PyObject.class, "a dict");
    for (int index = 0; index < dict.size(); index++) {
      if (dict.key(index) instanceof String key) {
        action.accept(key, child(dict.value(index), key));
      }
    }
  }

  /** The numbers, strings and flags of a dict, and of the dicts and lists directly in it. */
  public ObjectNode toJson() {
    return toJson(true);
  }

  public boolean isTensor() {
    return className().startsWith("_rebuild_");
  }

  /** A torch tensor or parameter, or a NumPy array. */
  public StoredTensor tensor() {
    return new PickledTensors(path, failure).read(this);
  }

  /** The tensors of a dict, by name. */
  public Map<String, StoredTensor> tensors() {
    Map<String, StoredTensor> tensors = new LinkedHashMap<>();
    forEach(
        (name, item) -> {
          if (item.isTensor()) {
            tensors.put(name, new PickledTensors(name, failure).read(item));
          }
        });
    return tensors;
  }

  /** The exception for a problem with this value, such as "must be even". */
  public ModelException invalid(String problem) {
    return failure.apply((path.isEmpty() ? "its content" : "\"" + path + "\"") + " " + problem);
  }

  /** What the object's class or function would be called with. */
  List<Pickled> arguments() {
    return child(as(PyObject.class, "an object").arguments, "arguments").list();
  }

  Pickled state() {
    return child(as(PyObject.class, "an object").state, "state");
  }

  long size() {
    long size = as(Long.class, "a size");
    if (size < 0) {
      throw invalid("is negative");
    }
    return size;
  }

  Bytes blob() {
    Pickled content = className().equals("BytesIO") ? state().list().get(0) : this;
    // Protocol 2 has no bytes, and spells them as a call of _codecs.encode.
    if (content.className().equals("encode")) {
      return Bytes.of(content.arguments().get(0).as(String.class, "text").getBytes(ISO_8859_1));
    }
    return content.value instanceof byte[] bytes
        ? Bytes.of(bytes)
        : content.as(Bytes.class, "a string or bytes");
  }

  <T> T as(Class<T> type, String expected) {
    if (!type.isInstance(value)) {
      throw invalid("must be " + expected);
    }
    return type.cast(value);
  }

  private ObjectNode toJson(boolean nested) {
    ObjectNode json = Json.object();
    forEach(
        (key, item) -> {
          if (nested && item.value instanceof PyObject) {
            json.set(key, item.toJson(false));
          } else if (nested && item.value instanceof List<?>) {
            json.putArray(key).addAll(item.list().stream().map(Pickled::scalar).toList());
          } else {
            json.set(key, item.scalar());
          }
        });
    return json;
  }

  private JsonNode scalar() {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    if (value instanceof Long number) {
      return number == number.intValue()
          ? nodes.numberNode(number.intValue())
          : nodes.numberNode(number);
    }
    if (value instanceof Double number) {
      return nodes.numberNode(number);
    }
    if (value instanceof Boolean flag) {
      return nodes.booleanNode(flag);
    }
    return value instanceof String text ? nodes.textNode(text) : nodes.nullNode();
  }

  private @Nullable Object member(String key) {
    if (!(value instanceof PyObject object)) {
      return null;
    }
    Object found = object.item(key);
    if (found != null || !(object.state instanceof PyObject fields)) {
      return found;
    }
    found = fields.item(key);
    for (String group : MODULE_FIELDS) {
      if (found == null && fields.item(group) instanceof PyObject members) {
        found = members.item(key);
      }
    }
    return found;
  }

  private Pickled child(Object item, String key) {
    return new Pickled(item, path.isEmpty() ? key : path + "." + key, failure);
  }
}
