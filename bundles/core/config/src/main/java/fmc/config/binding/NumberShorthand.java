package fmc.config.binding;

/** Marks a record that may be written as a lone number, which is then its last component. */
public interface NumberShorthand {}
