package org.nestner.internal.tokenizer;

/**
 * One vocabulary entry in a text.
 *
 * @param start a UTF-16 offset in the original text
 * @param word the number of the word that the piece is part of
 */
public record Piece(int id, int start, int end, int word) {}
