"""What leaves the explorer: figures, printed reports, downloads and scripts."""
