package io.dynasweep.item;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * An immutable DynamoDB item. Two items are equal when DynamoDB would say so: numbers by value,
 * sets in any order.
 *
 * <pre>{@code
 * Item order = Item.of("id", "o-1", "total", 25, "tags", Set.of("gift"));
 * Item paid = order.with("status", "paid").without("cart");
 * }</pre>
 */
public final class Item implements Serializable {
  /** The largest item that DynamoDB stores, in bytes. */
  public static final int MAX_BYTES = 409_600;

  /** The item with no attributes. */
  public static final Item EMPTY = wrap(Map.of());

  private static final long serialVersionUID = 1;

  private final transient Map<String, AttributeValue> attributes;
  private final transient @Nullable Reads reads;
  private transient int size;

  private Item(Map<String, AttributeValue> attributes, @Nullable Reads reads) {
    this.attributes = attributes;
    this.reads = reads;
  }

  /** Copies the SDK's form of an item. */
  public static Item of(Map<String, AttributeValue> attributes) {
    return wrap(new LinkedHashMap<>(attributes));
  }

  /** An item from alternating names and values, converted by {@link AttributeValues#of}. */
  public static Item of(String name, @Nullable Object value, @Nullable Object... more) {
    Map<String, AttributeValue> attributes = new LinkedHashMap<>();
    attributes.put(name, AttributeValues.of(value));
    for (int i = 0; i < more.length; i += 2) {
      if (i + 1 == more.length || !(more[i] instanceof String next)) {
        throw new IllegalArgumentException("Give names and values in pairs, each name a String.");
      }
      attributes.put(next, AttributeValues.of(more[i + 1]));
    }
    return wrap(attributes);
  }

  /** Takes over a map that nobody will change again, such as one from an SDK response. */
  public static Item wrap(Map<String, AttributeValue> attributes) {
    return new Item(attributes, null);
  }

  /** The attribute's value, or null if the item lacks it. */
  public @Nullable AttributeValue get(String name) {
    if (reads != null) {
      reads.record(name);
    }
    return attributes.get(name);
  }

  public boolean has(String name) {
    return get(name) != null;
  }

  public String string(String name) {
    return typed(name, "S").s();
  }

  public BigDecimal number(String name) {
    return new BigDecimal(typed(name, "N").n());
  }

  public boolean bool(String name) {
    return typed(name, "BOOL").bool();
  }

  public byte[] bytes(String name) {
    return typed(name, "B").b().asByteArray();
  }

  public List<AttributeValue> list(String name) {
    return typed(name, "L").l();
  }

  /** A map attribute, as an item of its own. */
  public Item map(String name) {
    return wrap(typed(name, "M").m());
  }

  private AttributeValue typed(String name, String type) {
    AttributeValue value = get(name);
    if (value == null) {
      throw new NoSuchElementException(
          "The item has no attribute '" + name + "'. Test has() first, or narrow the scope.");
    }
    String actual = AttributeValues.typeName(value);
    if (!actual.equals(type)) {
      throw new IllegalArgumentException(
          "Attribute '"
              + name
              + "' has type "
              + actual
              + ", not "
              + type
              + ". Look at get() first, or narrow the scope.");
    }
    return value;
  }

  /** This item with one attribute set to a value, converted by {@link AttributeValues#of}. */
  public Item with(String name, @Nullable Object value) {
    return changed(copy -> copy.put(name, AttributeValues.of(value)));
  }

  /** This item with another's attributes laid over it. */
  public Item withAll(Item other) {
    return changed(copy -> copy.putAll(other.toMap()));
  }

  public Item without(String name) {
    return changed(copy -> copy.remove(name));
  }

  private Item changed(Consumer<Map<String, AttributeValue>> change) {
    Map<String, AttributeValue> copy = new LinkedHashMap<>(attributes);
    change.accept(copy);
    return new Item(copy, reads);
  }

  /** Those of the named attributes that this item has. */
  public Item only(Collection<String> names) {
    Map<String, AttributeValue> kept = new LinkedHashMap<>();
    for (String name : names) {
      AttributeValue value = get(name);
      if (value != null) {
        kept.put(name, value);
      }
    }
    return wrap(kept);
  }

  public Set<String> names() {
    return toMap().keySet();
  }

  /** The SDK's form of this item, unmodifiable. In an edit, this reads every attribute. */
  public Map<String, AttributeValue> toMap() {
    return Collections.unmodifiableMap(attributes());
  }

  /** The same without the cost of a view, for code that changes nothing. */
  Map<String, AttributeValue> attributes() {
    if (reads != null) {
      reads.recordAll();
    }
    return attributes;
  }

  /**
   * The bytes that this item takes in a table.
   *
   * @throws IllegalArgumentException if it holds a value that DynamoDB cannot store
   */
  public int size() {
    Map<String, AttributeValue> all = attributes();
    if (size == 0) {
      size = AttributeValues.fieldsSize(all, 1);
    }
    return size;
  }

  Item watchedBy(@Nullable Reads watcher) {
    return new Item(attributes, watcher);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Item that && AttributeValues.equalMaps(toMap(), that.toMap());
  }

  @Override
  public int hashCode() {
    return AttributeValues.hashMap(toMap());
  }

  /** The item in DynamoDB JSON. */
  @Override
  public String toString() {
    return DynamoJson.text(toMap());
  }

  private Object writeReplace() {
    return new SerialForm(SerialForm.Kind.ITEM, toMap());
  }
}
