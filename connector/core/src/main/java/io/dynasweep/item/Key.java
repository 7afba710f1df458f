package io.dynasweep.item;

import java.io.Serializable;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * The key attributes of an item. Keys are equal by typed value, so {@code 1E1} is {@code 10}.
 *
 * <pre>{@code
 * Key key = Key.of("customer", "c-1", "order", 17);
 * }</pre>
 */
public final class Key implements Serializable {
  private static final long serialVersionUID = 1;

  private final transient SortedMap<String, AttributeValue> attributes = new TreeMap<>();
  private final transient int hash;

  private Key(Function<String, @Nullable AttributeValue> given, Collection<String> names) {
    int sum = 0;
    for (String name : names) {
      AttributeValue part = given.apply(name);
      if (part == null || !AttributeValues.isScalar(part)) {
        throw new IllegalArgumentException(
            "key attribute '" + name + "' must be a string, number or binary");
      }
      attributes.put(
          name, part.n() == null ? part : AttributeValue.createN(Numbers.canonical(part.n())));
    }
    for (AttributeValue part : attributes.values()) {
      // A large multiplier, since parts such as "user-12" and "order-3" collide under 31.
      sum =
          sum * 0x9E3779B1 + (part.n() != null ? part.n().hashCode() : AttributeValues.hash(part));
    }
    hash = sum;
  }

  public static Key of(Map<String, AttributeValue> attributes) {
    return new Key(attributes::get, attributes.keySet());
  }

  /** The key that these attributes of an item make. */
  public static Key of(Item item, Collection<String> names) {
    return new Key(item::get, names);
  }

  /** A key from alternating names and values. */
  public static Key of(String name, Object value, Object... more) {
    return of(Item.of(name, value, more).toMap());
  }

  public @Nullable AttributeValue get(String name) {
    return attributes.get(name);
  }

  /** The SDK's form of this key, in the order of its names. */
  public Map<String, AttributeValue> toMap() {
    return Collections.unmodifiableMap(attributes);
  }

  public Item toItem() {
    return Item.wrap(attributes);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Key that
        && hash == that.hash
        && AttributeValues.equalMaps(attributes, that.attributes);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  /** The key in DynamoDB JSON. */
  @Override
  public String toString() {
    return DynamoJson.text(attributes);
  }

  private Object writeReplace() {
    return new SerialForm(SerialForm.Kind.KEY, attributes);
  }
}
