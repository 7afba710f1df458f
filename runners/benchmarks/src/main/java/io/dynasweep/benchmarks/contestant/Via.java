package io.dynasweep.benchmarks.contestant;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;

/** The interfaces, and the entry point of those that need a program of the user's. */
public enum Via {
  TRANSFORM,
  CLI,
  /** With no pipeline: a loop of {@code Worker} calls, or {@code Sweep} or {@code Calls}. */
  WORKER;

  public boolean offers(Feature feature) {
    return this != WORKER || feature != Feature.EXPORT;
  }

  /** Takes an interface, a feature and an endpoint. */
  public static void main(String[] arguments) {
    Program.supervised(
        () -> {
          Feature feature = Feature.valueOf(arguments[1]);
          URI endpoint = URI.create(arguments[2]);
          try {
            if (valueOf(arguments[0]) == TRANSFORM) {
              FeaturePipeline.run(feature, endpoint);
            } else {
              FeatureCalls.run(feature, endpoint);
            }
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }
}
