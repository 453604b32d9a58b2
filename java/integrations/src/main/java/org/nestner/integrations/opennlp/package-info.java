/** A name finder for OpenNLP. */
@NullMarked
package org.nestner.integrations.opennlp;

import org.jspecify.annotations.NullMarked;
