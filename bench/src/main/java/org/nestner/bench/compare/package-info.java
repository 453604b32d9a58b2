/** The comparison with ONNX Runtime and PyTorch. */
@NullMarked
package org.nestner.bench.compare;

import org.jspecify.annotations.NullMarked;
