/** The pure-Java backend: fp32, products by EJML, and plain loops for the rest. */
@NullMarked
package org.nestner.internal.ejml;

import org.jspecify.annotations.NullMarked;
