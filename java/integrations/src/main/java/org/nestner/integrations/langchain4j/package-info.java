/** Redaction for LangChain4j. */
@NullMarked
package org.nestner.integrations.langchain4j;

import org.jspecify.annotations.NullMarked;
