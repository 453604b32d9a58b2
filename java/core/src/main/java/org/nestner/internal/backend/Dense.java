package org.nestner.internal.backend;

/** A linear layer's weights and bias, in the form that one device computes with. */
public interface Dense {
  int inputs();

  int outputs();
}
