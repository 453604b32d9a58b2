/** Reads the text of PDF and DOCX files. */
@NullMarked
package org.nestner.office.internal;

import org.jspecify.annotations.NullMarked;
