/** Images as tables. Java decodes PNG, JPEG, GIF and BMP, and TwelveMonkeys decodes TIFF. */
@NullMarked
package fmc.image;

import org.jspecify.annotations.NullMarked;
