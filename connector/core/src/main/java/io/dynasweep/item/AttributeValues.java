package io.dynasweep.item;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** DynamoDB's rules for attribute values: conversion from Java, equality, order and size. */
public final class AttributeValues {
  /** The deepest nesting of lists and maps that DynamoDB stores. */
  public static final int MAX_DEPTH = 32;

  private static final AttributeValue NULL = AttributeValue.createNul(true);

  private AttributeValues() {}

  /**
   * Converts text, a number, a boolean, bytes, null, an {@link Instant} (as ISO-8601 text), an
   * {@link Item}, or a list, map or set of those. An {@link AttributeValue} stays as it is.
   */
  public static AttributeValue of(@Nullable Object value) {
    if (value == null) {
      return NULL;
    } else if (value instanceof AttributeValue given) {
      return given;
    } else if (value instanceof Value given) {
      return given.attributeValue();
    } else if (value instanceof CharSequence || value instanceof Instant) {
      return AttributeValue.createS(value.toString());
    } else if (value instanceof Number) {
      return AttributeValue.createN(value.toString());
    } else if (value instanceof Boolean flag) {
      return AttributeValue.createBool(flag);
    } else if (value instanceof byte[] bytes) {
      return AttributeValue.createB(SdkBytes.fromByteArray(bytes));
    } else if (value instanceof SdkBytes bytes) {
      return AttributeValue.createB(bytes);
    } else if (value instanceof Item item) {
      return AttributeValue.createM(item.toMap());
    } else if (value instanceof List<?> list) {
      return AttributeValue.createL(list.stream().map(AttributeValues::of).toList());
    } else if (value instanceof Set<?> set) {
      return setOf(set.stream().map(AttributeValues::of).toList());
    } else if (value instanceof Map<?, ?> map) {
      Map<String, AttributeValue> fields = new LinkedHashMap<>();
      map.forEach((name, field) -> fields.put(String.valueOf(name), of(field)));
      return AttributeValue.createM(fields);
    }
    throw new IllegalArgumentException(
        "A "
            + value.getClass().getName()
            + " has no DynamoDB type. Convert it to text, a number, bytes, a list, a map or a set.");
  }

  private static AttributeValue setOf(List<AttributeValue> members) {
    if (members.stream().map(AttributeValue::type).distinct().count() == 1) {
      switch (members.get(0).type()) {
        case S -> {
          return AttributeValue.createSs(members.stream().map(AttributeValue::s).toList());
        }
        case N -> {
          return AttributeValue.createNs(members.stream().map(AttributeValue::n).toList());
        }
        case B -> {
          return AttributeValue.createBs(members.stream().map(AttributeValue::b).toList());
        }
        default -> {}
      }
    }
    throw new IllegalArgumentException(
        "A set holds one or more strings, numbers or binaries, all of one type. Use a list for anything else.");
  }

  /** The members of a set or the elements of a list; empty for any other type. */
  public static List<AttributeValue> members(AttributeValue value) {
    return switch (typeOf(value)) {
      case SS -> value.ss().stream().map(AttributeValue::createS).toList();
      case NS -> value.ns().stream().map(AttributeValue::createN).toList();
      case BS -> value.bs().stream().map(AttributeValue::createB).toList();
      case L -> value.l();
      default -> List.of();
    };
  }

  /** The type as DynamoDB spells it: {@code S}, {@code N}, {@code NULL} and so on. */
  public static String typeName(AttributeValue value) {
    return typeName(typeOf(value));
  }

  static String typeName(AttributeValue.Type type) {
    return type == AttributeValue.Type.NUL ? "NULL" : type.name();
  }

  /** The SDK answers null for a value that was given two types. */
  static AttributeValue.Type typeOf(AttributeValue value) {
    return Objects.requireNonNullElse(value.type(), AttributeValue.Type.UNKNOWN_TO_SDK_VERSION);
  }

  /**
   * Whether the value is a string, number or binary: the types that have an order and can be keys.
   */
  public static boolean isScalar(AttributeValue value) {
    return value.s() != null || value.n() != null || value.b() != null;
  }

  /** Equality as DynamoDB sees it: numbers by value, sets unordered. Null stands for absent. */
  @SuppressWarnings("ReferenceEquality") // An edit shares most of its values with the original.
  public static boolean equal(@Nullable AttributeValue a, @Nullable AttributeValue b) {
    if (a == b) {
      return true;
    }
    if (a == null || b == null || typeOf(a) != typeOf(b)) {
      return false;
    }
    return switch (typeOf(a)) {
      case S -> a.s().equals(b.s());
      case N -> numberIdentity(a.n()).equals(numberIdentity(b.n()));
      case SS, NS, BS -> memberSet(a).equals(memberSet(b));
      case L ->
          a.l().size() == b.l().size()
              && IntStream.range(0, a.l().size()).allMatch(i -> equal(a.l().get(i), b.l().get(i)));
      case M -> equalMaps(a.m(), b.m());
      default -> a.equals(b);
    };
  }

  static boolean equalMaps(Map<String, AttributeValue> a, Map<String, AttributeValue> b) {
    return a.size() == b.size()
        && a.entrySet().stream().allMatch(field -> equal(field.getValue(), b.get(field.getKey())));
  }

  static int hash(AttributeValue value) {
    return switch (typeOf(value)) {
      case S -> value.s().hashCode();
      case N -> numberIdentity(value.n()).hashCode();
      case SS, NS, BS -> memberSet(value).hashCode();
      case L -> value.l().stream().mapToInt(AttributeValues::hash).reduce(1, (a, b) -> 31 * a + b);
      case M -> hashMap(value.m());
      default -> value.hashCode();
    };
  }

  static int hashMap(Map<String, AttributeValue> fields) {
    return fields.entrySet().stream()
        .mapToInt(field -> field.getKey().hashCode() ^ hash(field.getValue()))
        .sum();
  }

  /** An illegal number stands for itself, so that an item which will be refused can be compared. */
  private static String numberIdentity(String text) {
    try {
      return Numbers.canonical(text);
    } catch (IllegalArgumentException e) {
      return text;
    }
  }

  private static Set<Value> memberSet(AttributeValue set) {
    return members(set).stream().map(Value::new).collect(Collectors.toSet());
  }

  /** DynamoDB's order of two scalars of one type; empty for any other pair. */
  public static OptionalInt compare(@Nullable AttributeValue a, @Nullable AttributeValue b) {
    if (a == null || b == null || typeOf(a) != typeOf(b)) {
      return OptionalInt.empty();
    }
    return switch (typeOf(a)) {
      case S ->
          OptionalInt.of(Arrays.compareUnsigned(a.s().getBytes(UTF_8), b.s().getBytes(UTF_8)));
      case N -> OptionalInt.of(Numbers.parse(a.n()).compareTo(Numbers.parse(b.n())));
      case B ->
          OptionalInt.of(
              Arrays.compareUnsigned(a.b().asByteArrayUnsafe(), b.b().asByteArrayUnsafe()));
      default -> OptionalInt.empty();
    };
  }

  /**
   * The bytes that the value takes in a table.
   *
   * @throws IllegalArgumentException if DynamoDB cannot store the value
   */
  public static int size(AttributeValue value) {
    return size(value, 1);
  }

  private static int size(AttributeValue value, int depth) {
    return switch (typeOf(value)) {
      case S -> utf8Length(value.s());
      case N -> Numbers.size(value.n());
      case B -> value.b().asByteArrayUnsafe().length;
      case BOOL, NUL -> 1;
      case SS, NS, BS -> setSize(value);
      case L -> {
        int bytes = containerSize(value.l().size(), depth);
        for (AttributeValue element : value.l()) {
          bytes += size(element, depth + 1);
        }
        yield bytes;
      }
      case M -> containerSize(value.m().size(), depth) + fieldsSize(value.m(), depth + 1);
      case UNKNOWN_TO_SDK_VERSION ->
          throw new IllegalArgumentException("a value must have exactly one type");
    };
  }

  private static int containerSize(int elements, int depth) {
    if (depth > MAX_DEPTH) {
      throw new IllegalArgumentException(
          "lists and maps nest deeper than " + MAX_DEPTH + " levels");
    }
    return 3 + elements;
  }

  private static int setSize(AttributeValue set) {
    List<AttributeValue> members = members(set);
    Set<Value> distinct = new HashSet<>();
    int bytes = 0;
    for (AttributeValue member : members) {
      distinct.add(new Value(member));
      bytes += size(member);
    }
    if (members.isEmpty() || distinct.size() < members.size()) {
      throw new IllegalArgumentException("a set is empty or holds a member twice");
    }
    return bytes;
  }

  static int fieldsSize(Map<String, AttributeValue> fields, int depth) {
    // The SDK's maps are unmodifiable views, whose iterators wrap every entry.
    int[] bytes = {0};
    fields.forEach((name, value) -> bytes[0] += utf8Length(name) + size(value, depth));
    return bytes[0];
  }

  private static int utf8Length(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= 0x80) {
        return text.getBytes(UTF_8).length;
      }
    }
    return text.length();
  }
}
